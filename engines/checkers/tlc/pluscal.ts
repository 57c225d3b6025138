/**
 * TLC checks a PlusCal algorithm's translation, which may be stale. The checksums miss some edits and differ between
 * translators, so a copy is translated again and compared.
 */
import type { Job } from '../../checker.js';
import type { Problem } from '../../evidence.js';
import type { Run } from '../../host.js';
import { locationOf, readSource } from '../../kit/source.js';
import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel, Module } from '../../languages/tla/model.js';
import { outlineOf } from '../../languages/tla/outline.js';
import { reach } from '../../languages/tla/reach.js';
import { differenceOf, isTranslated } from '../../languages/tla/translation.js';
import type { Stage } from './command.js';

const FOUND_NO_ERROR = '@!@!@STARTMSG 2193:';
/** What the translator writes into a configuration under `-termination`. */
const TERMINATION = /^PROPERTY Termination\n[^]*^\\\* Add statements after this line/m;

export interface Translated {
  /** The whole module. Undefined if the translator failed or was stopped. */
  text: string | undefined;
  run: Run;
}

/** Translates the algorithm in a module's text. The translator reads the text's own `PlusCal options` too. */
export async function translate(
  job: Job,
  staged: Stage,
  { stem, text }: { stem: string; text: string },
  options: string[] = [],
): Promise<Translated> {
  const copy = job.workspace.write(`pluscal/${stem}.tla`, text);
  const run = await job.run(staged.java('pcal.trans', ['-nocfg', ...options, `${stem}.tla`], 'pluscal'));
  return { text: run.exitCode === 0 ? readSource(copy).text : undefined, run };
}

/** A mutant is translated as its original was, which may have had options on the translator's command line. */
export function optionsFor({ mutant }: Job, { config }: TlaModel, { file }: Module): string[] {
  const original = mutant && outlineOf(mutant.original.read(file.path).text);
  if (!original || !isTranslated(original)) return [];
  const isFair = original.pluscal?.translation?.text.includes('WF_vars');
  return ['-label', ...(isFair && TERMINATION.test(config.file.text) ? ['-termination'] : [])];
}

/** `stdout` is that of TLC's search. */
export async function staleTranslation(
  job: Job,
  staged: Stage,
  model: TlaModel,
  stdout: string,
): Promise<Problem | undefined> {
  // The original's translations were compared, and an algorithm that was changed has a fresh one.
  if (job.mutant) return undefined;
  for (const module of model.modules.filter((each) => !each.isFresh && isTranslated(each))) {
    const { path } = module.file;
    // A translation may have been made with -label, which changes nothing where no label is missing.
    const again = (...options: string[]): Promise<Translated> =>
      translate(job, staged, { stem: module.stem, text: withoutTranslation(module) }, ['-label', ...options]);
    const { text, run } = await again();
    if (run.stoppedBy === 'time') {
      const message = `time ran out before the PlusCal translation in ${path} was compared with its algorithm`;
      return stdout.includes(FOUND_NO_ERROR)
        ? { reason: 'engine-failed', message, advice: 'Raise --timeout.' }
        : undefined;
    }
    if (text === undefined) return untranslatable(module, run);

    const difference = differenceOf(module, outlineOf(text));
    if (difference === 'none' || (difference === 'fairness' && !fairnessMatters(model))) continue;
    if (difference === 'fairness' && TERMINATION.test(model.config.file.text)) {
      const { text: terminating } = await again('-termination');
      if (terminating && differenceOf(module, outlineOf(terminating)) === 'none') continue;
    }
    return stale(module, difference === 'fairness');
  }
  return undefined;
}

/** So that a translator that does nothing cannot seem to agree with it. */
function withoutTranslation({ file: { text }, pluscal }: Module): string {
  const { start = 0, end = 0 } = pluscal?.translation ?? {};
  return `${text.slice(0, start)}BEGIN TRANSLATION\n\\* ${text.slice(end)}`;
}

/** Fairness decides nothing but a property, and only through the translation's `Spec`. */
function fairnessMatters({ modules, config }: TlaModel): boolean {
  return namesIn(config, 'PROPERTY').length > 0 && reach(modules, namesIn(config)).names.has('Spec');
}

function stale({ file, pluscal }: Module, inFairness: boolean): Problem {
  // An option on the translator's command line leaves the very text that a deleted `fair` does.
  const option = inFairness
    ? '. If it was made with an option like -wf, add the comment (* PlusCal options (-wf) *)'
    : '';
  return {
    reason: 'stale-translation',
    message: `the PlusCal algorithm in ${file.path} no longer matches its translation, which is what TLC checks${inFairness ? ': their fairness differs' : ''}`,
    advice: `Translate it again: java -cp tla2tools.jar pcal.trans ${file.path}${option}`,
    location: locationOf(file, pluscal?.translation?.start ?? 0),
  };
}

export function complaintIn({ stdout }: Run): string | undefined {
  return /Unrecoverable error:\s*(?:--)?([^]*)/.exec(stdout)?.[1]?.trim().replace(/\s+/g, ' ');
}

function untranslatable({ file }: Module, run: Run): Problem {
  const cause = complaintIn(run);
  return {
    reason: cause ? 'stale-translation' : 'engine-failed',
    message: `the PlusCal algorithm in ${file.path} cannot be translated, so its translation may be stale: ${cause ?? (run.stderr.trim().split('\n')[0] || 'the translator failed')}`,
  };
}
