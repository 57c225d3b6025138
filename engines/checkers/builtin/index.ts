/** The exhaustive checker for Quint. It searches in a process of its own, which a limit can end and a server outlive. */
import manifest from '../../../package.json' with { type: 'json' };
import type { Checker, Job } from '../../checker.js';
import type { Evidence } from '../../evidence.js';
import { DEADLOCK_FLAG, DEADLOCK_RULE } from '../../kit/deadlock.js';
import type { FlagGrammar, FlagRule } from '../../kit/flags.js';
import { PROFILE_FLAG, PROFILE_RULE } from '../../kit/profile.js';
import { SYMMETRY_FLAG, SYMMETRY_RULE } from '../../kit/symmetry.js';
import { subjectOf } from '../../languages/quint/source.js';
import { grammarFor } from '../quint/flags.js';
import { checkupModel, inputs, locatedIn } from '../quint/session.js';
import { libraryRoot, locateQuint, quintFiles } from '../quint/tools.js';
import { builtinCheckup } from './checkup.js';
import { withKeptAnalysis } from './kept-analysis.js';
import { samplingFor, SAMPLING_RULES } from './sampling.js';
import { searchApart } from './searcher.js';

/** It takes the flags of `quint verify`, so that one header serves both. Those that only tune another checker do nothing. */
const verifying = grammarFor('verify');
const OWN_RULES = new Map<string, FlagRule | undefined>([
  ...SAMPLING_RULES,
  ...['--n-threads', '--mbt'].map((name) => [name, grammarFor('check').rule(name)] as const),
  ['--witnesses', { takes: 'list' }],
  [DEADLOCK_FLAG, DEADLOCK_RULE],
  [PROFILE_FLAG, PROFILE_RULE],
  [SYMMETRY_FLAG, SYMMETRY_RULE],
  ['--out-itf', { takes: 'value', refused: 'the built-in checker writes no file; use --report itf=<file>' }],
]);
const grammar: FlagGrammar = {
  ...verifying,
  rule: (name, values) => OWN_RULES.get(name) ?? verifying.rule(name, values),
};

async function examine(job: Job, graphUpTo?: number): Promise<Evidence> {
  const subject = subjectOf(job, job.mutant);
  const root = libraryRoot(locateQuint(job));
  const { question, standsIn } = job;
  const request = { ...subject, root, graphUpTo, question, sampling: samplingFor(job), reportsStandstill: standsIn };
  const evidence = await withKeptAnalysis(job, request, (each) => searchApart(job, each));
  return locatedIn(subject.files, { ...evidence, version: manifest.version });
}

export const checker: Checker = {
  grammar,
  inputs,
  programs: (locator) => quintFiles(locateQuint(locator)),
  examine,
  graph: examine,
  checkup: builtinCheckup((outcome) => ({ 'ring.qnt': `// ENGINE: builtin\n${checkupModel(outcome)['ring.qnt']!}` })),
};
