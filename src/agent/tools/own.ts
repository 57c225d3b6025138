/** rsm's own tools. They give the objects that `--json` prints, or over MCP their short forms. */
import { z } from 'zod';
import { Refusal, type Problem } from '../../../engines/evidence.js';
import { shortenedTrace } from '../../../engines/kit/trace.js';
import type { Question } from '../../../engines/question.js';
import { checkSpec } from '../../check/check.js';
import { samplingArgs } from '../../check/sampling.js';
import { failedDiff } from '../../diff/summary.js';
import { mutateSpec } from '../../mutate/mutate.js';
import { failedMutation } from '../../mutate/summary.js';
import { progressText } from '../../report/text.js';
import { failedSweep } from '../../sweep/summary.js';
import { sweep } from '../../sweep/sweep.js';
import { judge } from '../../verdict/judge.js';
import { labelOf } from '../../verdict/label.js';
import { problemOf } from '../../verdict/problem.js';
import type { Result } from '../../verdict/result.js';
import { fromRoot } from '../root.js';
import {
  shortDiff,
  shortMutation,
  shortResult,
  shortSweep,
  shortWalk,
  withShortRuns,
  withShortTraces,
} from '../short.js';
import { BadArguments, putFirst, tool } from '../tool.js';
import * as outputs from './outputs.js';
import { CHECK, COMMON, settingsOf, withSpec } from './subject.js';

const MOST_COMMANDS = 10_000;
const VERDICTS =
  "Act on `verdict`: only PASS means that the properties hold. For a VIOLATION, `text` has the trace, and the false condition with its values. UNPROVEN means that nothing was found but the search was incomplete, and ERROR that nothing was checked; `advice` says what to do, in the command line's words: --timeout is timeout_sec here, and --const is constants.";
const CODE =
  "Lean, FizzBee and TLA+ source is code that runs with the user's rights; a data-only server takes only machine and z3 specs, and Quint and TLA+ on the engine builtin.";

export const OWN_TOOLS = [
  tool({
    name: 'check_spec',
    title: 'Check a spec',
    effect: 'runs-specs',
    output: outputs.RESULT,
    description: `Runs a formal spec on its checker. ${VERDICTS} ${CODE}`,
    input: CHECK,
    async run(given, call) {
      const result = await withSpec(given, call, (path, settings) => checkSpec(path, given.mode, settings));
      return withShortTraces(result, given.max_trace_states);
    },
    short: shortResult,
    failed: ({ verdict }) => verdict === 'ERROR',
    failuresFirst: withViolatedFirst,
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'reach_state',
    title: 'Find a way to a state',
    effect: 'reads',
    output: outputs.RESULT,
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
    short: shortResult,
    failed: ({ verdict }) => verdict === 'ERROR',
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'simulate_spec',
    title: 'Run a model at random',
    effect: 'reads',
    output: outputs.SIMULATION,
    description:
      'Runs a Quint, TLA+ or PlusCal model at random, however large it is. VIOLATION comes with a shortened trace. Otherwise the verdict is UNPROVEN, never PASS: `text` has one of the runs, and `simulation.actions` says how often each action fired. The spec needs no property.',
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
    short: shortResult,
    failed: ({ verdict }) => verdict === 'ERROR',
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'explore_spec',
    title: 'Step through a model',
    effect: 'reads',
    output: outputs.WALK,
    description:
      'Steps through a Quint, TLA+ or PlusCal model. It keeps nothing between calls: to go on, send the same commands and more. `text` has the walk, its last state, the invariants that it violates and the possible steps; `answers` has the answer to each command, or its `error`.',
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
    short: (result) => ('answers' in result ? shortWalk(result) : shortResult(result)),
    failed: ({ exitCode }) => exitCode !== 0,
    failuresFirst: (result) =>
      'answers' in result ? { ...result, answers: putFirst(result.answers, ({ position }) => !position) } : result,
    failure: (error) => judge({ fault: faultOf(error) }, { spec: null, engine: null }),
  }),
  tool({
    name: 'sweep',
    title: 'Check a folder of specs',
    effect: 'runs-specs',
    output: outputs.SWEEP,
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
    short: shortSweep,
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
    title: 'Test the properties of a spec',
    effect: 'runs-specs',
    output: outputs.MUTATION,
    description: `Puts small bugs into the model of a passing spec, to show that its properties would catch one. PASS means that every property kills a mutant; UNPROVEN names those that kill none. Each mutant in \`survived\` is a bug that no property notices. ${CODE}`,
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
    short: shortMutation,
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
    title: 'Compare two versions of a model',
    effect: 'runs-specs',
    output: outputs.DIFF,
    description: `Says what a change did to a model, by its behaviour and not its text. \`text\` has the shortest run gained and the shortest run lost; \`actions\`, \`properties\`, \`fairness\` and \`constants\` list what was added, removed or changed. It takes folders too. PASS means that nothing differs, VIOLATION that something does, and UNPROVEN that a search was cut before that was known. ${CODE}`,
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
        full: true,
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
      return withShortRuns(result, given.max_trace_states);
    },
    short: shortDiff,
    failed: ({ verdict }) => verdict === 'ERROR',
    failuresFirst: (result) =>
      'results' in result
        ? { ...result, results: putFirst(result.results, ({ verdict }) => verdict !== 'PASS') }
        : result,
    failure: (error) => failedDiff(faultOf(error)),
  }),
  tool({
    name: 'doctor',
    title: 'Test the checkers',
    effect: 'reads',
    output: outputs.CHECKUP,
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

function faultOf(error: Error): Problem {
  return problemOf(error instanceof BadArguments ? new Refusal('bad-usage', error.message) : error);
}

function withViolatedFirst<R extends Result>(result: R): R {
  return { ...result, properties: putFirst(result.properties, ({ status }) => status === 'violated') };
}
