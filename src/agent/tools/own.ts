/** rsm's own tools. They give the objects that `--json` prints. */
import { z } from 'zod';
import { Refusal, type Problem, type Trace } from '../../../engines/evidence.js';
import { shortenedTrace } from '../../../engines/kit/trace.js';
import type { Question } from '../../../engines/question.js';
import { checkSpec } from '../../check/check.js';
import type { Settings } from '../../check/options.js';
import { samplingArgs } from '../../check/sampling.js';
import { failedDiff } from '../../diff/summary.js';
import type { ModelDiff } from '../../diff/types.js';
import { mutateSpec } from '../../mutate/mutate.js';
import { failedMutation } from '../../mutate/summary.js';
import { progressText } from '../../report/text.js';
import { failedSweep } from '../../sweep/summary.js';
import { sweep } from '../../sweep/sweep.js';
import { judge } from '../../verdict/judge.js';
import { labelOf } from '../../verdict/label.js';
import { problemOf } from '../../verdict/problem.js';
import type { Result } from '../../verdict/result.js';
import { withInline } from '../inline.js';
import { fromRoot } from '../root.js';
import { BadArguments, LONGEST_TRACE, putFirst, tool, type Call } from '../tool.js';

const ENDINGS = { machine: '.sm.json', z3: '.smt2', fizzbee: '.fizz', quint: '.qnt', tla: '.tla', lean: '.lean' };
const ARGUMENT_FOR = new Map([
  ['--const', 'constants'],
  ['--engine', 'engine'],
  ['--model', 'model'],
  ['--strict', 'strict'],
  ['--threads', 'threads'],
  ['--timeout', 'timeout_sec'],
]);
const MOST_COMMANDS = 10_000;
const VERDICTS =
  "Act on `verdict`: only PASS means that the properties hold. VIOLATION comes with a trace, and `why` or `blocked` may name the false condition and its values. UNPROVEN means that nothing was found but the search was incomplete, and ERROR that nothing was checked; `advice` says what to do, in the command line's words: --timeout is timeout_sec here, and --const is constants.";
const CODE =
  "Lean, FizzBee and TLA+ source is code that runs with the user's rights; a data-only server takes only machine and z3 specs, and Quint and TLA+ on the engine builtin.";

const COMMON = {
  mode: z
    .enum(['check', 'verify'])
    .default('check')
    .describe(
      'Unless it names an engine, a Quint spec is only sampled by check, and goes to Apalache under verify. The built-in checker stands in for Apalache or TLC where that is not installed.',
    ),
  strict: z.boolean().optional().describe('Makes a bounded or vacuous PASS UNPROVEN.'),
  deadlock: z.boolean().optional().describe('Makes a Quint or TLA+ state with no successor a VIOLATION.'),
  profile: z
    .boolean()
    .optional()
    .describe("Says why a model is large: each variable's distinct values, and each action's steps and new states."),
  symmetry: z
    .array(z.string())
    .optional()
    .describe(
      'Constant sets of a Quint spec whose members are interchangeable. rsm checks that, and searches far fewer states.',
    ),
  threads: z.int().min(1).optional().describe('The most threads for one search. The default is every core.'),
  args: z
    .array(z.string())
    .optional()
    .describe("Arguments for the engine, limited to those that a spec's header may have."),
  engine: z
    .string()
    .optional()
    .describe(
      'The checker, where the language has several. For Quint and TLA+, builtin searches every state and needs no install.',
    ),
  constants: z
    .record(z.string(), z.union([z.string(), z.int()], 'expected a string or a whole number'))
    .optional()
    .describe('Other values for constants, each as the language writes it, such as {"N": "3"}.'),
  timeout_sec: z.number().positive().optional().describe('For each spec. The default is 300.'),
  max_trace_states: z
    .int()
    .min(2)
    .default(LONGEST_TRACE)
    .describe('A longer trace loses its middle, and says so in `omitted`.'),
};

const CHECK = z.strictObject({
  path: z.string().optional().describe('A spec under the root folder. Give this, or source and language.'),
  model: z.string().optional().describe("The name of one of that spec's models in rsm.json."),
  source: z.string().optional().describe('The text of a spec. It can import no file.'),
  language: z.enum(Object.keys(ENDINGS) as (keyof typeof ENDINGS)[]).optional(),
  config: z.string().optional().describe('The .cfg of inline TLA+ source.'),
  ...COMMON,
});

export const OWN_TOOLS = [
  tool({
    name: 'check_spec',
    description: `Runs a formal spec on its checker. ${VERDICTS} ${CODE}`,
    input: CHECK,
    async run(given, call) {
      const result = await withSpec(given, call, (path, settings) => checkSpec(path, given.mode, settings));
      return withShortTraces(result, given.max_trace_states);
    },
    failed: ({ verdict }) => verdict === 'ERROR',
    failuresFirst: withViolatedFirst,
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'reach_state',
    description:
      'Asks whether something can happen in a Quint, TLA+ or PlusCal model, whatever its invariants say. PASS comes with a shortest trace to a state in which the expression is true. VIOLATION means that no reachable state makes it true, and UNPROVEN that the search was cut first.',
    input: z.strictObject({
      ...CHECK.omit({ mode: true, strict: true, engine: true }).shape,
      expression: z.string().describe("A condition on one state, in the spec's own language."),
    }),
    async run(given, call) {
      const question: Question = { kind: 'reach', conditions: [given.expression] };
      const result = await withSpec(given, call, (path, settings) =>
        checkSpec(path, 'verify', { ...settings, question }),
      );
      return withShortTraces(result, given.max_trace_states);
    },
    failed: ({ verdict }) => verdict === 'ERROR',
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'simulate_spec',
    description:
      'Runs a Quint, TLA+ or PlusCal model at random, however large it is. VIOLATION comes with a shortened trace. Otherwise the verdict is UNPROVEN, never PASS: `trace` is one of the runs, and `simulation.actions` says how often each action fired. The spec needs no property.',
    input: z.strictObject({
      ...CHECK.omit({ mode: true, strict: true, engine: true }).shape,
      max_samples: z.int().min(1).optional().describe('The number of runs. The default is 10000.'),
      max_steps: z.int().min(0).optional().describe('The most steps in a run. The default is 100.'),
      seed: z.union([z.string(), z.int()]).optional().describe("An earlier result's seed repeats its runs."),
    }),
    async run(given, call) {
      const { max_samples: maxSamples, max_steps: maxSteps, seed } = given;
      const args = [...samplingArgs({ maxSamples, maxSteps, seed }), ...(given.args ?? [])];
      const result = await withSpec({ ...given, args }, call, (path, settings) =>
        checkSpec(path, 'verify', { ...settings, question: { kind: 'simulate' } }),
      );
      return withShortTraces(result, given.max_trace_states);
    },
    failed: ({ verdict }) => verdict === 'ERROR',
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'explore_spec',
    description:
      'Steps through a Quint, TLA+ or PlusCal model. It keeps nothing between calls: to go on, send the same commands and more. `end` has the last state, the invariants that it violates and the possible steps; `answers` has the answer to each command, or its `error`; `trace` is the walk.',
    input: z.strictObject({
      ...CHECK.omit({ mode: true, strict: true, engine: true }).shape,
      timeout_sec: z.number().positive().optional().describe('For each action or expression. The default is 5.'),
      commands: z
        .array(z.string())
        .max(MOST_COMMANDS)
        .default([])
        .describe(
          'Each is the number of a listed step, an action as `pay` or `pay(user: "ann")`, `back`, `more`, `steps <action>`, `print <expression>` or `why <action>`.',
        ),
    }),
    async run(given, call) {
      const { exploreSpec } = await import('../../explore/session.js');
      const result = await withSpec(given, call, (path, settings) => exploreSpec(path, given.commands, settings));
      return { ...result, trace: result.trace && shortenedTrace(result.trace, given.max_trace_states) };
    },
    failed: ({ exitCode }) => exitCode !== 0,
    failuresFirst: (result) =>
      'answers' in result ? { ...result, answers: putFirst(result.answers, ({ position }) => !position) } : result,
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'sweep',
    description: `Checks every spec under a folder. Each must PASS, or VIOLATE if "buggy" is a word of its name. ${VERDICTS} ${CODE}`,
    input: z.strictObject({
      path: z.string().describe('A folder under the root folder.'),
      count: z.int().min(0).optional().describe('The number of specs that it must hold.'),
      include: z.array(z.string()).optional().describe('Globs for the .smt2 and .lean files to take as well.'),
      exclude: z.array(z.string()).optional(),
      ...COMMON,
    }),
    async run(given, call) {
      const { mode, count, include, exclude } = given;
      const onResult = (entry: Result): void => call.progress(`${entry.verdict} ${labelOf(entry)}`);
      const options = { ...settingsOf(given, call), mode, count, include, exclude, onResult };
      const result = await sweep(fromRoot(given.path, call.rootNames), options);
      return { ...result, results: result.results.map((entry) => withShortTraces(entry, given.max_trace_states)) };
    },
    failed: ({ reason }) => reason !== null,
    failuresFirst({ results, ...rest }) {
      const failures = results.filter(({ asExpected }) => !asExpected);
      return {
        ...rest,
        // Few whole results fit, so this names more of them.
        notAsExpected: failures.map((entry) => `${labelOf(entry)}: ${entry.verdict}, ${entry.reason}`),
        results: putFirst(results, ({ asExpected }) => !asExpected).map(withViolatedFirst),
      };
    },
    failure: (error) => failedSweep(faultOf(error)),
  }),
  tool({
    name: 'mutate_spec',
    description: `Puts small bugs into the model of a passing spec, to show that its properties would catch one. PASS means that every property kills a mutant; UNPROVEN names those that kill none. Each survivor is a bug that no property notices. ${CODE}`,
    input: z.strictObject({
      ...CHECK.omit({ mode: true, profile: true }).shape,
      min_score: z.int().min(0).max(100).optional().describe('The least percentage of mutants that must be killed.'),
      max_mutants: z.int().min(1).optional().describe('Runs an even sample of this size.'),
      sample_seed: z.int().min(0).optional(),
    }),
    async run(given, call) {
      const { min_score: minScore, max_mutants: maxMutants, sample_seed: sampleSeed } = given;
      const result = await withSpec(given, call, (path, settings) =>
        mutateSpec(path, { ...settings, minScore, maxMutants, sampleSeed, onStatus: call.progress }),
      );
      return { ...result, original: result.original && withShortTraces(result.original, given.max_trace_states) };
    },
    failed: ({ verdict }) => verdict === 'ERROR',
    failuresFirst: (result) => ({
      ...result,
      properties: putFirst(result.properties, ({ kills }) => kills === 0),
      mutants: putFirst(
        putFirst(result.mutants, ({ status }) => status === 'undecided'),
        ({ status }) => status === 'survived',
      ),
      original: result.original && withViolatedFirst(result.original),
    }),
    failure: (error) => failedMutation(faultOf(error)),
  }),
  tool({
    name: 'diff_specs',
    description: `Says what a change did to a model, by its behaviour and not its text. \`gained\` and \`lost\` are the shortest runs that only one version has; \`actions\`, \`properties\`, \`fairness\` and \`constants\` list what was added, removed or changed. A folder has these for each of its \`results\`. PASS means that nothing differs, VIOLATION that something does, and UNPROVEN that a search was cut before that was known. ${CODE}`,
    input: z.strictObject({
      path: z.string().describe('The new version: a spec or a folder under the root folder.'),
      old: z.string().optional().describe('The old version, as another spec or folder. Give this, or base.'),
      base: z.string().optional().describe('The git ref, such as HEAD or main, at which that path is the old version.'),
      exclude: z.array(z.string()).optional().describe('For a folder: globs to leave out.'),
      max_states: z.int().min(1).optional().describe('For each version. The default is 100000.'),
      ...CHECK.pick({
        model: true,
        strict: true,
        args: true,
        constants: true,
        timeout_sec: true,
        max_trace_states: true,
      }).shape,
    }),
    async run(given, call) {
      const { path, old, base, exclude, model, max_states: maxStates } = given;
      if ((old === undefined) === (base === undefined)) throw new BadArguments('give either old or base');
      const { diffVersions } = await import('../../diff/diff.js');
      const baseline = base === undefined ? fromRoot(String(old), call.rootNames) : { base };
      const result = await diffVersions(baseline, fromRoot(path, call.rootNames), {
        ...settingsOf(given, call),
        ...{ exclude, model, maxStates },
        onProgress: (progress) => call.progress(progressText(progress)),
      });
      const cut = (trace: Trace | null): Trace | null => trace && shortenedTrace(trace, given.max_trace_states);
      const short = (each: ModelDiff): ModelDiff => ({ ...each, gained: cut(each.gained), lost: cut(each.lost) });
      return 'results' in result ? { ...result, results: result.results.map(short) } : short(result);
    },
    failed: ({ verdict }) => verdict === 'ERROR',
    failuresFirst: (result) =>
      'results' in result
        ? { ...result, results: putFirst(result.results, ({ verdict }) => verdict !== 'PASS') }
        : result,
    failure: (error) => failedDiff(faultOf(error)),
  }),
  tool({
    name: 'doctor',
    description:
      'Tests each installed checker on a passing and a failing model, and gives the command that fixes each problem.',
    input: z.strictObject({ engines: z.array(z.string()).default([]).describe('The default is all of them.') }),
    async run({ engines }, { signal, progress }) {
      const { doctor } = await import('../../setup/doctor.js');
      return doctor(engines, { signal, onDiagnosis: ({ name, status }) => progress(`${name} is ${status}`) });
    },
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
];

type Subject = Omit<z.output<typeof CHECK>, 'mode'>;

function withSpec<R>(given: Subject, call: Call, work: (path: string, settings: Settings) => Promise<R>): Promise<R> {
  const { path, source, model } = given;
  if ((path === undefined) === (source === undefined))
    throw new BadArguments('give either path, or source and language');
  // Ignored, either would leave the caller with the verdict of another model.
  if (path !== undefined && given.config !== undefined)
    throw new BadArguments('config goes with source; with a path, give args: ["-config", "its/path.cfg"]');
  if (source !== undefined && model !== undefined) throw new BadArguments('model goes with a path that rsm.json lists');
  const settings: Settings = {
    ...settingsOf(given, call),
    onProgress: (progress) => call.progress(progressText(progress)),
  };
  return path === undefined
    ? withInline(filesOf(given), settings, work)
    : work(fromRoot(path, call.rootNames), { ...settings, model, findsProject: true });
}

function settingsOf(given: Subject, { signal, confinement }: Call): Settings {
  for (const [flag = ''] of given.args?.map((word) => word.split('=')) ?? []) {
    const argument = ARGUMENT_FOR.get(flag);
    if (argument) throw new BadArguments(`${flag} is not for the engine: use the argument ${argument}`);
  }
  return {
    args: given.args,
    engine: given.engine,
    constants:
      given.constants &&
      Object.fromEntries(Object.entries(given.constants).map(([name, value]) => [name, String(value)])),
    strict: given.strict,
    deadlock: given.deadlock,
    profile: given.profile,
    threads: given.threads,
    symmetry: given.symmetry,
    timeoutMs: given.timeout_sec && 1000 * given.timeout_sec,
    signal,
    confinement,
  };
}

function filesOf({ source = '', language, config }: Subject): Record<string, string> {
  if (!language) throw new BadArguments('source needs a language');
  if ((language === 'tla') !== (config !== undefined))
    throw new BadArguments('TLA+ source needs a config, and no other takes one');
  // TLC wants the file named as its module, and Quint takes that name for the main one.
  const stem =
    [...source.matchAll(language === 'tla' ? /----\s*MODULE\s+(\w{1,99})/g : /^module\s+(\w{1,99})/gm)].at(
      language === 'tla' ? 0 : -1,
    )?.[1] ?? 'spec';
  return { [stem + ENDINGS[language]]: source, ...(config !== undefined && { [`${stem}.cfg`]: config }) };
}

function faultOf(error: Error): Problem {
  return problemOf(error instanceof BadArguments ? new Refusal('bad-usage', error.message) : error);
}

function withViolatedFirst<R extends Result>(result: R): R {
  return { ...result, properties: putFirst(result.properties, ({ status }) => status === 'violated') };
}

function withShortTraces<R extends Result>(result: R, longest: number): R {
  const cut = (trace: Trace): Trace => shortenedTrace(trace, longest);
  const properties = result.properties.map((each) => (each.trace ? { ...each, trace: cut(each.trace) } : each));
  return { ...result, properties, trace: result.trace && cut(result.trace) };
}
