/** The tools of minicheck-mcp, on the built-in checker. `visualise` and `spec_help` serve the other languages too. */
import { z } from 'zod';
import { explore, type Findings } from '../../../engines/checkers/machine/explore.js';
import { Layout } from '../../../engines/checkers/machine/layout.js';
import type { Path } from '../../../engines/checkers/machine/replay.js';
import { evidenceOf, gapsOf, impossibleValues } from '../../../engines/checkers/machine/report.js';
import { Refusal } from '../../../engines/evidence.js';
import { counted } from '../../../engines/kit/text.js';
import { parseMachine } from '../../../engines/languages/machine/parse.js';
import type { Machine } from '../../../engines/languages/machine/spec.js';
import { VOCABULARY } from '../../verdict/vocabulary.js';
import { withHost } from '../../run/host.js';
import { judge } from '../../verdict/judge.js';
import type { Result, Verdict } from '../../verdict/result.js';
import { BadArguments, putFirst, shortened, tool, type Call } from '../tool.js';
import { diagramOf, withCounterexampleFirst } from './diagram.js';
import { helpOn } from './language-help.js';
import { EXAMPLE, FORMAT } from './machine-help.js';
import { OBJECT, TEXTS } from './outputs.js';
import { refusalIn, specDiagram, type SpecDiagram } from './spec-diagram.js';
import { CHECK, LANGUAGE, withSpec } from './subject.js';

const LONGEST_TRACE = 10_000;
const CUTS = { time: 'TimeLimitExceeded', memory: 'MemoryExceeded', max_states: 'StateSpaceExceeded' };
const READ_IT_SO = 'UNDETERMINED, with all_hold null, is not a pass. For another language, use check_spec.';

const SPEC = {
  // Not a record, whose parser would drop a key called __proto__.
  spec: z
    .custom<object | string>(
      (spec) => typeof spec === 'string' || (typeof spec === 'object' && spec !== null),
      'expected an object',
    )
    .meta({ type: 'object', description: 'A JSON state machine; spec_help gives the format.' }),
  int_bound: z.int().min(0).optional().describe('The largest integer that a field may hold. The default is 64.'),
};
const SEARCH = z.strictObject({
  ...SPEC,
  max_states: z.int().positive().optional(),
  timeout_sec: z.number().positive().default(60),
});

const DRAWING = z.strictObject({
  ...CHECK.pick({
    path: true,
    model: true,
    source: true,
    language: true,
    config: true,
    constants: true,
    engine: true,
    args: true,
  }).shape,
  ...SEARCH.partial({ spec: true }).shape,
});

const ANSWERED = {
  ok: z.boolean(),
  verdict: z.enum(Object.values(VOCABULARY).map(({ machine }) => machine)).nullable(),
  all_hold: z.boolean().nullable(),
  verdict_means: z.string(),
  error: z.string(),
  message: z.string(),
};
const SEARCHED = { ...ANSWERED, reachable_states: z.number(), exhaustive: z.boolean(), incomplete_reason: z.string() };

type Finding = { holds: boolean | null } & Record<string, unknown>;

interface Searched {
  machine: Machine;
  findings: Findings;
  result: Result;
}

export function machineFailure(error: Error): object {
  return {
    ok: false,
    error: error instanceof Refusal ? 'SpecError' : error.name,
    message: error.message,
    ...verdictFields('ERROR'),
    advice:
      error.name === 'UnknownTool' ? 'List the tools.' : 'Correct the call and try again; spec_help gives the format.',
  };
}

export const MACHINE_TOOLS = [
  tool({
    name: 'check_invariant',
    title: 'Check the invariants of a JSON machine',
    effect: 'reads',
    output: { ...SEARCHED, invariants: OBJECT },
    description: `Searches every reachable state of a JSON state machine, and gives the shortest counterexample to each invariant. ${READ_IT_SO}`,
    input: SEARCH.extend({ invariant: z.string().nullish().describe('Check only this one.') }),
    run: checkInvariant,
    failuresFirst: (reply) => ({
      ...reply,
      invariants: Object.fromEntries(putFirst(Object.entries(reply.invariants), ([, { holds }]) => holds === false)),
    }),
    failure: machineFailure,
  }),
  tool({
    name: 'check_liveness',
    title: 'Check the goal of a JSON machine',
    effect: 'reads',
    output: {
      ...SEARCHED,
      note: z.string().nullable(),
      trap_trace: z.array(OBJECT).nullable(),
      goal_states: z.number(),
    },
    description: `Checks that the goal of a JSON state machine can still be reached from every reachable state, and gives the path into a trap. ${READ_IT_SO}`,
    input: SEARCH,
    async run(given, call) {
      const machine = machineOf(given);
      if (!machine.goal) throw new Refusal('no-property', "spec declares no 'goal', so there is no liveness to check");
      const searched = await search({ ...machine, invariants: [] }, given.timeout_sec, call);
      const { goal } = searched.findings;
      const { verdict, message } = searched.result;
      return {
        ok: true,
        note: verdict === 'PASS' ? null : message,
        trap_trace: goal?.trap && traceOf(machine, goal.trap),
        goal_states: verdict === 'PASS' ? goal?.states : undefined,
        ...extentOf(searched),
        ...verdictFields(verdict),
      };
    },
    failure: machineFailure,
  }),
  tool({
    name: 'validate_spec',
    title: 'Validate a JSON machine',
    effect: 'reads',
    output: { ...ANSWERED, valid: z.boolean(), warnings: TEXTS },
    description:
      'Tells whether a JSON state machine is well formed. It checks no property. For another language, use check_spec.',
    input: z.strictObject(SPEC),
    run(given) {
      const machine = machineOf(given);
      const warnings = impossibleValues(machine, new Layout(machine));
      return {
        ok: true,
        valid: true,
        warnings: warnings.length > 0 ? warnings : undefined,
        ...unchecked('The spec is well formed.'),
      };
    },
    judgesInput: true,
    failure: (error) => ({ ...machineFailure(error), valid: false, advice: undefined }),
  }),
  tool({
    name: 'visualise',
    title: 'Draw a model',
    effect: 'runs-specs',
    output: {
      ...ANSWERED,
      format: z.literal('mermaid'),
      diagram: z.string(),
      has_counterexample: z.boolean(),
      note: z.string(),
    },
    description:
      'Checks a model and draws its states as a Mermaid diagram, with a counterexample marked. Of a large graph it draws the counterexample alone, or else the first states. Give a JSON state machine as spec. Give Quint, TLA+, PlusCal or FizzBee as path, or as source and language.',
    input: DRAWING,
    async run(given, call) {
      const { spec, path, source } = given;
      if ([spec, path, source].filter((each) => each !== undefined).length !== 1)
        throw new BadArguments('give one of spec, path, or source and language');
      const { diagram, note, verdict, hasCounterexample, message } = await (spec === undefined
        ? drawSpec(given, call)
        : drawMachine({ ...given, spec }, call));
      return {
        ok: true,
        format: 'mermaid',
        has_counterexample: hasCounterexample,
        note,
        message,
        ...(verdict ? verdictFields(verdict) : { ...unchecked('The spec has no invariant.'), verdict }),
        diagram,
      };
    },
    failuresFirst: (reply) => ({ ...reply, diagram: withCounterexampleFirst(reply.diagram) }),
    failure: machineFailure,
  }),
  tool({
    name: 'spec_help',
    title: 'Explain a language',
    effect: 'reads',
    output: {
      ...ANSWERED,
      format: z.string(),
      example: OBJECT,
      example_result: OBJECT,
      buggy_example: OBJECT,
      languages: TEXTS,
    },
    description:
      'Says how to write a spec in a language, with an example. The default language is machine, the JSON state machine. For any other, example and buggy_example are arguments for check_spec. PlusCal is part of tla.',
    input: z.strictObject({ language: LANGUAGE.default('machine') }),
    run: async ({ language }, call) => ({
      ok: true,
      ...(language === 'machine'
        ? {
            format: FORMAT,
            example: EXAMPLE,
            example_result: await checkInvariant(SEARCH.parse({ spec: EXAMPLE }), call),
          }
        : await helpOn(language)),
      languages: LANGUAGE.options,
      ...unchecked('This is help.'),
    }),
    failure: machineFailure,
  }),
];

async function checkInvariant(
  given: z.output<typeof SEARCH> & { invariant?: string | null },
  call: Call,
): Promise<{ ok: true; invariants: Record<string, Finding> }> {
  const machine = machineOf(given);
  const invariants = machine.invariants.filter(({ name }) => name === (given.invariant ?? name));
  if (invariants.length === 0) {
    const names = machine.invariants.map(({ name }) => name).join(', ');
    throw new Refusal(
      'no-property',
      names ? `no invariant is called ${String(given.invariant)}; there are ${names}` : 'spec declares no invariants',
    );
  }
  const searched = await search({ ...machine, invariants, goal: undefined }, given.timeout_sec, call);
  const extent = extentOf(searched);
  const answers = invariants.map((invariant): [string, Finding] => {
    const steps = searched.findings.violations.get(invariant);
    if (steps)
      return [invariant.name, { holds: false, counterexample: traceOf(machine, steps), steps: steps.length - 1 }];
    return [invariant.name, extent.exhaustive ? { holds: true } : { holds: null, reason: extent.incomplete_reason }];
  });
  return { ok: true, ...extent, invariants: Object.fromEntries(answers), ...verdictFields(searched.result.verdict) };
}

async function drawMachine(
  given: z.output<typeof DRAWING> & z.output<typeof SEARCH>,
  call: Call,
): Promise<SpecDiagram> {
  // Ignored, it would leave the caller with the picture of another model.
  const stray = Object.keys(given).find((name) => !Object.hasOwn(SEARCH.shape, name));
  if (stray || (typeof given.spec === 'string' && !given.spec.trimStart().startsWith('{')))
    throw new BadArguments(
      'spec is a JSON state machine, and stands alone; give another language as source and language',
    );
  const { machine, findings, result } = await search({ ...machineOf(given), goal: undefined }, given.timeout_sec, call);
  const verdict = machine.invariants.length > 0 ? result.verdict : null;
  const diagram = diagramOf(machine, findings, verdict && VOCABULARY[verdict].machine);
  return { ...diagram, verdict, hasCounterexample: findings.violations.size > 0, message: result.message };
}

async function drawSpec(given: z.output<typeof DRAWING>, call: Call): Promise<SpecDiagram> {
  if (given.int_bound !== undefined || given.max_states !== undefined)
    throw new BadArguments('int_bound and max_states go with spec');
  const found = await withSpec(given, call, specDiagram);
  if ('diagram' in found) return found;
  throw refusalIn(found);
}

function machineOf({ spec, int_bound, max_states }: Omit<z.output<typeof SEARCH>, 'timeout_sec'>): Machine {
  return parseMachine(
    { path: 'spec', text: typeof spec === 'string' ? spec : textOf(spec) },
    { intBound: int_bound, maxStates: max_states },
  );
}

function textOf(spec: object): string {
  return JSON.stringify(spec, (_, value: unknown) => (typeof value === 'bigint' ? Number(value) : value));
}

async function search(machine: Machine, seconds: number, { signal, progress }: Call): Promise<Searched> {
  const onProgress = ({ states }: { states: number }): void => progress(`${counted(states, 'state')} so far`);
  const findings = await withHost({ timeoutMs: 1000 * seconds, signal, onProgress }, (host) =>
    explore(machine, host.proceed),
  );
  const result = judge(evidenceOf(machine, findings), { spec: null, engine: null });
  if (result.reason === 'evaluation-error') throw new Refusal(result.reason, result.message);
  return { machine, findings, result };
}

function extentOf({
  machine,
  findings,
  result,
}: Searched): { exhaustive: boolean; incomplete_reason?: string } & Record<string, unknown> {
  const { states, exhaustive, stopped, notInteger } = findings;
  const [gap] = gapsOf(machine, findings);
  const cause = gap
    ? `${stopped ? CUTS[stopped] : 'IntBoundExceeded'}: ${gap.message}`
    : notInteger && `SpecError: ${notInteger.field} is no whole number`;
  return {
    reachable_states: states,
    exhaustive,
    incomplete_reason: cause,
    advice: stopped === 'time' ? 'Raise timeout_sec, or shrink the model.' : gap?.advice.replace(/ or --[\w-]+/, ''),
    warnings: result.warnings.length > 0 ? result.warnings : undefined,
  };
}

function verdictFields(verdict: Verdict): object {
  const { machine, holds, means } = VOCABULARY[verdict];
  return { all_hold: holds, holds, verdict: machine, verdict_means: means };
}

function unchecked(why: string): object {
  return { all_hold: null, holds: null, verdict_means: `${why} ${VOCABULARY.ERROR.means}` };
}

function traceOf({ fields }: Machine, steps: Path): object[] {
  return shortened(steps, LONGEST_TRACE).map(({ label, state }) => ({
    label,
    state: Object.fromEntries(fields.map((name, field) => [name, state[field]])),
  }));
}
