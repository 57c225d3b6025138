/** Puts the translation to check in the place of each of a model's PlusCal algorithms. */
import type { SourceLocation } from '../../../evidence.js';
import { locationOf, type SourceFile } from '../../../kit/source.js';
import type { Sources } from '../../../kit/sources.js';
import { awaitsTranslation } from '../algorithm.js';
import { configText, namesIn, readConfig } from '../config.js';
import { moduleOf, type Module, type TlaModel } from '../model.js';
import { reach } from '../reach.js';
import { codeIn } from '../skim.js';
import { extended } from '../terms.js';
import { translateModule, type Setting } from './index.js';
import { DEFAULT_VALUE } from './scope.js';

/** What the official translator writes into a configuration under `-termination`. */
const TERMINATION = /^PROPERTY Termination\n[^]*^\\\* Add statements after this line/m;
const DECLARATION = `CONSTANT ${DEFAULT_VALUE}`;

/** `original` holds the files that a mutant was made from. */
export function withTranslations(model: TlaModel, original?: Sources): TlaModel {
  if (!model.modules.some(({ pluscal }) => pluscal)) return model;
  const setting = settingOf(model);
  const inRoot = extended(model.modules, model.root);
  // Then no INSTANCE can give it a value.
  const isUnknown = !model.modules.some(({ file }) => file.text.includes(DEFAULT_VALUE));
  const bindings: string[] = [];
  const modules = model.modules.map((module): Module => {
    if (!module.pluscal) return module;
    const written = module.file;
    const result = translateModule(written, { ...setting, original: original?.read(written.path).text });
    if (!result) return module;
    const { file, origin } = result;
    const at = awaitsTranslation(module) && isUnknown && !inRoot.includes(module) ? file.text.indexOf(DECLARATION) : -1;
    if (at < 0) return { ...moduleOf(file), translated: { written, origin } };

    bindings.push(`${DEFAULT_VALUE} = [${module.stem}] ${DEFAULT_VALUE}`);
    const definition = `${DEFAULT_VALUE} == CHOOSE rsmValue : TRUE`;
    const shifted = (offset: number): number =>
      origin(offset <= at ? offset : Math.max(at, offset - definition.length + DECLARATION.length));
    const defining: SourceFile = { ...file, text: file.text.replace(DECLARATION, definition) };
    return { ...moduleOf(defining), translated: { written, origin: shifted } };
  });

  const [root = model.root] = modules;
  const isDeclared = extended(modules, root).some(({ constants }) =>
    constants.some(({ name }) => name === DEFAULT_VALUE),
  );
  if (isDeclared && !model.config.constants.some(({ name }) => name === DEFAULT_VALUE))
    bindings.push(`${DEFAULT_VALUE} = ${DEFAULT_VALUE}`);
  const text = `${configText(model.config)}CONSTANT ${bindings.join(' ')}\n`;
  return { root, modules, config: bindings.length > 0 ? readConfig({ ...model.config.file, text }) : model.config };
}

/** The place in the user's file that an offset in a module's text comes from. */
export function placeIn({ file, translated }: Module, offset: number): SourceLocation {
  return translated ? locationOf(translated.written, translated.origin(offset)) : locationOf(file, offset);
}

function settingOf({ modules, config }: TlaModel): Setting {
  const mentions = modules.flatMap(({ file, pluscal, mentions: all }) => {
    if (!pluscal) return [...all];
    const { start = 0, end = 0 } = pluscal.translation ?? {};
    return [...codeIn(file.text)].filter(({ offset }) => offset < start || offset > end).map(({ text }) => text);
  });
  return {
    // Fairness decides nothing but a property, and only through the translation's `Spec`.
    ignoresFairness: namesIn(config, 'PROPERTY').length === 0 || !reach(modules, namesIn(config)).names.has('Spec'),
    hadTermination: TERMINATION.test(config.file.text),
    mentions: new Set(mentions),
  };
}
