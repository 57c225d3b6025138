/** Translates, in the copy, each PlusCal algorithm that has no translation. */
import type { Job } from '../../checker.js';
import { Refusal, type Evidence } from '../../evidence.js';
import type { Run } from '../../host.js';
import { applyEdits } from '../../kit/edits.js';
import { abnormalEnd } from '../../kit/endings.js';
import { locationOf } from '../../kit/source.js';
import { awaitsTranslation } from '../../languages/tla/algorithm.js';
import { configText, readConfig } from '../../languages/tla/config.js';
import { moduleOf, type TlaModel, type Module } from '../../languages/tla/model.js';
import type { Span } from '../../languages/tla/syntax.js';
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
    const made = markedLines(moduleOf({ ...module.file, text: text ?? '' }));
    if (!made) return { model, insertions, ending: failureOf(module, run) };

    const block = made.text.split('\n');
    const declaration = block.indexOf(`CONSTANT ${DEFAULT}`);
    if (declaration >= 0 && isUnknown && !inRoot.includes(module.stem)) {
      block[declaration] = `${DEFAULT} == CHOOSE rsmValue : TRUE`;
      bindings.push(`${DEFAULT} = [${module.stem}] ${DEFAULT}`);
    }
    // The translator may expand tabs, so its place for the translation carries over by line and not by offset.
    const linesBefore = locationOf({ ...module.file, text: text ?? '' }, made.start).line - 1;
    const offset = module.file.text.split('\n', linesBefore).join('\n').length + 1;
    const { start, end } = markedLines(module) ?? { start: offset, end: offset };
    const edited = applyEdits(module.file.text, [{ start, end, text: block.join('\n') }]);
    const fresh = { ...moduleOf({ ...module.file, text: edited.text }), isFresh: true };
    modules[index] = fresh;
    insertions.push({ module: fresh, edited });
  }

  const [root = model.root] = modules;
  const isDeclared = extended(modules, root).some(({ constants }) => constants.some(({ name }) => name === DEFAULT));
  if (isDeclared && !model.config.constants.some(({ name }) => name === DEFAULT))
    bindings.push(`${DEFAULT} = ${DEFAULT}`);
  const text = `${configText(model.config)}CONSTANT ${bindings.join(' ')}\n`;
  const config = bindings.length > 0 ? readConfig({ ...model.config.file, text }) : model.config;
  return { model: { root, modules, config }, insertions };
}

/** The whole lines of the translation, with those of both markers. */
function markedLines({ file: { text }, pluscal }: Module): Span | undefined {
  if (!pluscal?.translation) return undefined;
  const start = text.lastIndexOf('\n', pluscal.translation.start) + 1;
  const end = text.indexOf('\n', pluscal.translation.end) + 1 || text.length;
  return { start, end, text: text.slice(start, end) };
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
