/** The text to check for a module that holds a PlusCal algorithm. The grammar must be loaded. */
import { Refusal } from '../../../evidence.js';
import { locationOf, type SourceFile } from '../../../kit/source.js';
import { awaitsTranslation, bodyOf } from '../algorithm.js';
import { outlineOf } from '../outline.js';
import type { Span } from '../syntax.js';
import { AlgorithmError } from './ast.js';
import { compare, type Comparison } from './compare.js';
import { originIn, type Mark, type Written } from './layout.js';
import { locate, type Located } from './locate.js';
import { optionsBehind, optionsIn, type Options } from './options.js';
import { translate } from './translate.js';

export interface Translated {
  /** Has the path of the user's file. */
  file: SourceFile;
  /** The offset in the user's file that one in this text comes from. In the translation, that is in the algorithm. */
  origin: (offset: number) => number;
}

/** What the rest of the model tells about a module. Without it, every difference is taken to matter. */
export interface Setting {
  /** No property depends on the fairness in the translation's `Spec`. */
  ignoresFairness?: boolean;
  /** The configuration shows that the official translator was run with `-termination`. */
  hadTermination?: boolean;
  /** The names that the model uses outside of translations. */
  mentions?: ReadonlySet<string>;
  /** If the module is a mutant, the text that it was made from. It is translated as that one was. */
  original?: string;
}

/**
 * Undefined if there is no algorithm to check. A translation that is missing is made, and one that a fault of the
 * official translator bent is replaced. One that is stale is refused.
 */
export function translateModule(file: SourceFile, setting: Setting = {}): Translated | undefined {
  const located = locate(file.text);
  if (!located) return undefined;
  const body = bodyOf(located.translation);
  if (!body && !awaitsTranslation(outlineOf(file.text))) return undefined;
  if (located.translation?.end === file.text.length) {
    const location = locationOf(file, located.translation.start);
    throw new Refusal('parse-error', 'no "\\* END TRANSLATION" follows this "BEGIN TRANSLATION"', { location });
  }
  try {
    const options = { mentions: setting.mentions, ...optionsIn(file.text) };
    if (body) return reconciled(file, located, body, options, setting);
    return inserted(file, located, translate(file, located.source, { ...inherited(setting), ...options }));
  } catch (error) {
    throw error instanceof AlgorithmError ? error.refusal(file, body ? 'stale-translation' : 'parse-error') : error;
  }
}

function inherited({ original = '', hadTermination }: Setting): Options {
  const located = locate(original);
  const body = bodyOf(located?.translation);
  if (!located || !body) return {};
  return {
    ...optionsBehind(body.text, located.source.text),
    termination: hadTermination && body.text.includes('WF_vars'),
  };
}

function reconciled(file: SourceFile, located: Located, body: Span, written: Options, setting: Setting): Translated {
  const behind = optionsBehind(body.text, located.source.text);
  // The step at the end is not compared, since translators differ in when they leave it out.
  if (written.noDoneDisjunct && !behind.noDoneDisjunct) throw stale(file, body, 'behaviour');
  const given = { ...behind, ...written };
  let closest: Comparison['difference'] = 'behaviour';
  let despiteFairness: Translated | undefined;

  for (const options of [given, ...(setting.hadTermination ? [{ ...given, termination: true }] : [])]) {
    const right = translate(file, located.source, options);
    for (const candidate of candidates(file, located, options, right)) {
      const { difference, pairs } = compare(body.text, candidate.text);
      if (difference === 'behaviour') continue;
      const result =
        candidate === right && pairs ? asWritten(file, body, right, pairs) : inserted(file, located, right);
      if (difference === 'none') return result;
      [closest, despiteFairness] = [difference, despiteFairness ?? result];
    }
  }
  if (despiteFairness && setting.ignoresFairness) return despiteFairness;
  throw stale(file, body, closest);
}

/** The right translation, and then what the official translator may have made of the file. */
function* candidates(file: SourceFile, located: Located, options: Options, right: Written): Generator<Written> {
  yield right;
  // Only recent versions write a checksum.
  const early: Options[] = [{ withoutParentheses: true }, { withoutParentheses: true, defaultValue: '{}' }];
  const versions = [{}, ...(located.translation?.text.includes('chksum') ? [] : early)];
  try {
    for (const faults of versions)
      yield translate(file, located.firstSource, { ...options, ...faults, withOfficialFaults: true });
  } catch (error) {
    if (!(error instanceof AlgorithmError)) throw error;
  }
}

function asWritten(file: SourceFile, body: Span, right: Written, pairs: [number, number][]): Translated {
  // A bullet or a parenthesis has no counterpart. It goes with the node that follows it.
  const ordered = pairs.filter(([offset]) => offset >= 0).sort(([a], [b]) => a - b);
  const marks = ordered.map(([, counterpart], index): Mark => ({
    offset: (ordered[index - 1]?.[0] ?? -1) + 1,
    origin: originIn(right.marks, counterpart),
  }));
  const isInside = (offset: number): boolean => offset >= body.start && offset < body.end;
  return { file, origin: (offset) => (isInside(offset) ? originIn(marks, offset - body.start) : offset) };
}

function inserted(file: SourceFile, { source, translation }: Located, { text, marks }: Written): Translated {
  const [start, end] = translation
    ? [file.text.indexOf('\n', translation.start), file.text.lastIndexOf('\n', translation.end)]
    : [source.end, source.end];
  // Code that follows the algorithm's comment on its line keeps its column.
  const indent = ' '.repeat(end - file.text.lastIndexOf('\n', end - 1) - 1);
  const [before, after] = translation ? ['\n', ''] : ['\n\\* BEGIN TRANSLATION\n', `\\* END TRANSLATION\n${indent}`];
  const added = before + text + after;
  return {
    file: { ...file, text: file.text.slice(0, start) + added + file.text.slice(end) },
    origin(offset) {
      if (offset < start) return offset;
      const beyond = offset - start - added.length;
      return beyond >= 0 ? end + beyond : originIn(marks, offset - start - before.length);
    },
  };
}

function stale(file: SourceFile, body: Span, difference: Comparison['difference']): Refusal {
  const location = { file: file.path, line: locationOf(file, body.start).line - 1 };
  const again =
    'Translate it again, or delete the lines between BEGIN TRANSLATION and END TRANSLATION, so that rsm does so for each check.';
  if (difference !== 'fairness') {
    const message = `the PlusCal algorithm in ${file.path} no longer matches its translation`;
    return new Refusal('stale-translation', message, { advice: again, location });
  }
  // An option on the translator's command line leaves the very text that a deleted `fair` does.
  const message = `the PlusCal algorithm in ${file.path} and its translation disagree: their fairness differs`;
  const advice = `If the translator was run with an option such as -wf, add the comment (* PlusCal options (-wf) *). Otherwise the translation is out of date. ${again}`;
  return new Refusal('stale-translation', message, { advice, location });
}
