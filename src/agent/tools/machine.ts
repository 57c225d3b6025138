/** The tools of minicheck-mcp, on the built-in checker. */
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
import { putFirst, shortened, tool, type Call } from '../tool.js';
import { diagramOf, withCounterexampleFirst } from './diagram.js';
import { EXAMPLE, FORMAT } from './machine-help.js';

const LONGEST_TRACE = 10_000;
const CUTS = { time: 'TimeLimitExceeded', memory: 'MemoryExceeded', max_states: 'StateSpaceExceeded' };
const READ_IT_SO = 'UNDETERMINED, with all_hold null, is not a pass.';

const SPEC = {
  // Not a record, whose parser would drop a key called __proto__.
  spec: z
    .custom<object | string>(
      (spec) => typeof spec === 'string' || (typeof spec === 'object' && spec !== null),
      'expected an object',
    )
    .meta({ type: 'object', description: 'A state machine; spec_help gives the format.' }),
  int_bound: z.int().min(0).optional().describe('The largest integer that a field may hold. The default is 64.'),
};
const SEARCH = z.strictObject({
  ...SPEC,
  max_states: z.int().positive().optional(),
  timeout_sec: z.number().positive().default(60),
});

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
    description: `Checks that the spec's goal can still be reached from every reachable state, and gives the path into a trap. ${READ_IT_SO}`,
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
    description: 'Tells whether a JSON state machine is well formed. It checks no property.',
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
    description:
      'Draws a JSON state machine as a Mermaid diagram, with a counterexample marked. Of a large graph it draws the counterexample alone.',
    input: SEARCH,
    async run(given, call) {
      const { machine, findings, result } = await search(
        { ...machineOf(given), goal: undefined },
        given.timeout_sec,
        call,
      );
      const checked = machine.invariants.length > 0;
      const verdict = checked ? VOCABULARY[result.verdict].machine : null;
      const { diagram, note } = diagramOf(machine, findings, verdict);
      const outcome = checked ? verdictFields(result.verdict) : unchecked('The spec has no invariant.');
      return {
        ok: true,
        format: 'mermaid',
        diagram,
        has_counterexample: findings.violations.size > 0,
        note,
        ...outcome,
        verdict,
      };
    },
    failuresFirst: (reply) => ({ ...reply, diagram: withCounterexampleFirst(reply.diagram) }),
    failure: machineFailure,
  }),
  tool({
    name: 'spec_help',
    description: 'The format of a JSON state machine, with an example and its result.',
    input: z.strictObject({}),
    run: async (_, call) => ({
      ok: true,
      format: FORMAT,
      example: EXAMPLE,
      example_result: await checkInvariant(SEARCH.parse({ spec: EXAMPLE }), call),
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
