/** Translates, in the copy, each PlusCal algorithm that has no translation. */
import type { Job } from '../../checker.js';
import { Refusal, type Evidence } from '../../evidence.js';
import type { Run } from '../../host.js';
import { abnormalEnd } from '../../kit/endings.js';
import { locationOf } from '../../kit/source.js';
import { awaitsTranslation } from '../../languages/tla/algorithm.js';
import { configText, readConfig } from '../../languages/tla/config.js';
import { moduleOf, type TlaModel, type Module } from '../../languages/tla/model.js';
import { extended } from '../../languages/tla/terms.js';
import type { Stage } from './command.js';
import { complaintIn, optionsFor, translate } from './pluscal.js';
import type { Insertion } from './renumber.js';

/** The value of a variable that is declared without one. */
const DEFAULT = 'defaultInitValue';

export interface Translation {
  model: TlaModel;
  insertions: Insertion[];
  /** Set if the translator did not finish. */
  ending?: Evidence;
}

export async function withTranslations(job: Job, staged: Stage, model: TlaModel): Promise<Translation> {
  const modules = [...model.modules];
  const insertions: Insertion[] = [];
  const bindings: string[] = [];
  const inRoot = extended(model.modules, model.root).map(({ stem }) => stem);
  // Then no INSTANCE can give it a value.
  const isUnknown = !modules.some(({ file }) => file.text.includes(DEFAULT));
  for (const [index, module] of model.modules.entries()) {
    if (!awaitsTranslation(module)) continue;
    const { text, run } = await translate(
      job,
      staged,
      { stem: module.stem, text: module.file.text },
      optionsFor(job, model, module),
    );
    const [first, block] = markedLines(moduleOf({ ...module.file, text: text ?? '' }));
    if (first === undefined) return { model, insertions, ending: failureOf(module, run) };

    const declaration = block.indexOf(`CONSTANT ${DEFAULT}`);
    if (declaration >= 0 && isUnknown && !inRoot.includes(module.stem)) {
      block[declaration] = `${DEFAULT} == CHOOSE rsmValue : TRUE`;
      bindings.push(`${DEFAULT} = [${module.stem}] ${DEFAULT}`);
    }
    const replaced = markedLines(module)[1].length;
    const lines = module.file.text.split('\n').toSpliced(first - 1, replaced, ...block);
    const fresh = { ...moduleOf({ ...module.file, text: lines.join('\n') }), isFresh: true };
    modules[index] = fresh;
    insertions.push({ module: fresh, first, length: block.length, replaced });
  }

  const [root = model.root] = modules;
  const isDeclared = extended(modules, root).some(({ constants }) => constants.some(({ name }) => name === DEFAULT));
  if (isDeclared && !model.config.constants.some(({ name }) => name === DEFAULT))
    bindings.push(`${DEFAULT} = ${DEFAULT}`);
  const text = `${configText(model.config)}CONSTANT ${bindings.join(' ')}\n`;
  const config = bindings.length > 0 ? readConfig({ ...model.config.file, text }) : model.config;
  return { model: { root, modules, config }, insertions };
}

/** The number of the translation's first line, and its lines, with those of both markers. */
function markedLines({ file, pluscal }: Module): [number | undefined, string[]] {
  if (!pluscal?.translation) return [undefined, []];
  const first = locationOf(file, pluscal.translation.start).line;
  return [first, file.text.split('\n').slice(first - 1, locationOf(file, pluscal.translation.end).line)];
}

function failureOf({ file, pluscal }: Module, run: Run): Evidence {
  const cause = complaintIn(run);
  if (cause === undefined) {
    const silent = {
      reason: 'engine-failed',
      message: `the PlusCal translator gave nothing for ${file.path}`,
    } as const;
    return abnormalEnd('the PlusCal translator', run) ?? { failure: silent };
  }
  const [, line, column] = /line (\d+), col(?:umn)? (\d+)/.exec(cause) ?? [];
  throw new Refusal('parse-error', `the PlusCal algorithm cannot be translated: ${cause}`, {
    location: line
      ? { file: file.path, line: Number(line), column: Number(column) }
      : locationOf(file, pluscal?.source.start ?? 0),
  });
}
