/** Runs a spec's tests on every choice, where `quint test` draws some at random. */
import { retaken } from '../../core/audit/every-way.js';
import { asFailure, Failure, Unsupported } from '../../core/ir/failure.js';
import { normalise } from '../../core/ir/normalise.js';
import type { Program } from '../../core/ir/program.js';
import type { Specification } from '../../core/ir/specification.js';
import { failedWay, failureOf } from '../../core/search/every-way.js';
import { combine, type Counterexample, type Evidence, type Gap } from '../../evidence.js';
import { inWords } from '../../kit/mistakes.js';
import { clipped, grouped } from '../../kit/text.js';
import { app, int, TRUE } from './expressions.js';
import { Instance, type Member, type Namespace } from './instances.js';
import type { QuintEx } from './library.js';
import { Lowering, UnsetConstant } from './lower/lowering.js';
import type { ParsedSpec } from './parse.js';
import { sampleTest } from './sampled-test.js';

/** A test with more picks than this is sampled. A state that must be kept counts as several. */
export const MOST_CHOICES = 10_000_000;
/** When a pick from a smaller set makes its body false, Quint tries the other members. */
const SMALLEST_NOT_RETRIED = 100;
const MOST_CHOICES_NAMED = 4;
const LONGEST_QUOTED = 80;
/** The interpreter's work on all of a spec's tests, which is about a second. */
const AUDIT_FUEL = 2_000_000;

interface Test {
  name: string;
  member: Member;
  body: QuintEx;
}

/** The main module's, with those that it imports. */
export function testsOf(spec: ParsedSpec): Test[] {
  const tests = new Map<Member, Test>();
  for (const [name, member] of new Instance(spec.modules, spec.main.name).root.members) {
    const { definition } = member;
    if (definition.kind !== 'def' || definition.qualifier !== 'run' || definition.expr.kind === 'lambda') continue;
    if (name.endsWith('Test') && !tests.has(member)) tests.set(member, { name, member, body: definition.expr });
  }
  return [...tests.values()];
}

/** Each test is a property. The first that fails ends the run. */
export function runTests(spec: ParsedSpec, tests: Test[]): Evidence {
  const results: Evidence[] = [{ properties: tests.map(({ name }) => ({ name })) }];
  for (const test of tests) {
    results.push(runTest(spec, test, tests.length));
    if (results.at(-1)?.counterexample) break;
  }
  const opinions = results.flatMap(({ secondOpinion }) => secondOpinion ?? []);
  return combine(...results, { secondOpinion: opinions[0] && { ...opinions[0], tests: opinions.length } });
}

/** What each test says, as an invariant that is there to be read. One that the core cannot take has only its name. */
export function loweredTests(spec: ParsedSpec): Specification[] {
  return testsOf(spec).map(({ name, member, body }) => {
    const lowering = new Lowering(spec);
    const nothing = { name: '', body: lowering.tables.at(undefined).literal(false) };
    const test = { ...nothing, name };
    try {
      test.body = lowering.lower(body, member.home);
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
    }
    const roots = { init: nothing, step: nothing, invariants: [test], temporal: [], witnesses: [] };
    const { variables, symbols } = lowering.specification(roots);
    return { ...roots, variables, symbols, locations: [] };
  });
}

/** The program's first action fails unless this can be taken to its end. `whole` is the site of that failure. */
export function demanding(
  lowering: Lowering,
  name: string,
  action: QuintEx,
  home: Namespace,
): { program: Program; whole: number } {
  const write = lowering.tables.at(undefined);
  const first = lowering.lower(action, home);
  const nothing = { name: '', body: write.literal(false) };
  // No way gets past the last conjunct, so none has to give every variable a value.
  const body = write.and(
    { kind: 'sequence', first, second: write.literal(true), observes: true, site: write.site },
    nothing.body,
  );
  const roots = { init: { name, body }, step: nothing, invariants: [], temporal: [], witnesses: [] };
  return { program: normalise(lowering.specification(roots)), whole: write.site };
}

export function failureFrom(error: unknown): Failure {
  return error instanceof Unsupported
    ? new Failure('too-large', `rsm cannot evaluate ${error.message}`, error.site)
    : asFailure(error);
}

function runTest(spec: ParsedSpec, test: Test, testCount: number): Evidence {
  const { name, member, body } = test;
  const lowering = new Lowering(spec);
  let failure: Failure | undefined;
  try {
    const { program } = demanding(lowering, name, onEveryPick(body), member.home);
    failure = failureOf(program, MOST_CHOICES);
    if (!failure) return confirmed(spec, test, program, AUDIT_FUEL / testCount);
    if (failure.kind !== 'too-large') return explained(spec, test, lowering, program, failure);
  } catch (error) {
    if (error instanceof UnsetConstant) {
      const skipped = {
        why: `needs ${error.message}`,
        advice: 'Run it from a module that gives the constants their values.',
      };
      return { properties: [{ name, skipped }] };
    }
    failure = failureFrom(error);
  }

  const sampled = sampleTest(spec, name, testCount);
  if (sampled !== 'passed' && sampled.fails)
    return failed(spec, test, {
      message: `the test fails on a random choice: ${sampled.message}`,
      location: sampled.location,
      trace: null,
    });
  const location = lowering.tables.locations[failure.site ?? -1] ?? spec.locate(member.definition.id);
  const advice = `Make it smaller (up to ${grouped(MOST_CHOICES)} choices are tried), or give it a name that does not end in Test.`;
  const gap: Gap =
    sampled === 'passed'
      ? { reason: 'sampled', message: `the test ${name} was only sampled: ${failure.message}`, advice, location }
      : { reason: 'property-skipped', message: `the test ${name} was not run: ${failure.message}`, advice, location };
  return { gaps: [gap] };
}

/** Quint's own evaluator takes one way at random, and fails where a guard rejects it, so the interpreter is the second. */
function confirmed(spec: ParsedSpec, { name, member }: Test, program: Program, fuel: number): Evidence {
  const passed: Evidence = { properties: [{ name, holds: true }] };
  // Only a counterexample matters of a mutant.
  if (spec.original) return passed;
  const { auditor, failure } = retaken(program, Math.ceil(fuel));
  if (!failure) return { ...passed, secondOpinion: { engine: auditor, states: 0 } };
  if (failure.kind === 'too-large') return passed;
  const message = `the test ${name} passes, but to ${auditor} it fails: ${failure.message}`;
  const advice = 'One of the two is wrong. Please report it.';
  return { fault: { reason: 'engines-disagree', message, advice, location: spec.locate(member.definition.id) } };
}

/** In a model a pick that leads nowhere is no step. At the head of a test it is a failure, unless Quint would retry it. */
function onEveryPick(test: QuintEx, isRetried = false): QuintEx {
  if (test.kind !== 'let') return test;
  const { qualifier, expr: pick } = test.opdef;
  if (qualifier !== 'nondet') return { ...test, expr: onEveryPick(test.expr, isRetried) };
  if (pick.kind !== 'app' || pick.opcode !== 'oneOf') return test;
  const size = app('size', ...pick.args);
  const isSmall = isRetried ? app('igte', size, int(0)) : app('ilt', size, int(SMALLEST_NOT_RETRIED));
  // Even where it is not reached, the `expect` makes an action of a mere condition, and only an action's picks are traced.
  const demanded = app('expect', isRetried ? TRUE : onEveryPick(test.expr), TRUE);
  return { ...test, expr: app('ite', isSmall, onEveryPick(test.expr, true), demanded) };
}

function explained(spec: ParsedSpec, test: Test, { tables }: Lowering, program: Program, first: Failure): Evidence {
  const way = failedWay(program, MOST_CHOICES);
  const { failure, choices, trace } =
    way && way.failure.kind !== 'too-large' ? way : { failure: first, choices: [], trace: null };
  const site = failure.site ?? -1;
  const location = tables.locations[site] ?? undefined;
  const { spans = [], sources = [] } = tables.sites;
  const [source = -1, start, end] = spans[site] ?? [];
  const text = sources[source]?.slice(start, end).replace(/\s+/g, ' ');
  const cause = location
    ? `${failure.message}${text ? `: ${clipped(text, LONGEST_QUOTED)}` : ''}`
    : 'it is false, or its last action is disabled';
  const named =
    choices.length > MOST_CHOICES_NAMED
      ? [`${choices.length - MOST_CHOICES_NAMED} earlier choices`, ...choices.slice(-MOST_CHOICES_NAMED)]
      : choices;
  return failed(spec, test, {
    message: `the test fails${named.length > 0 ? ` for ${inWords(named)}` : ''}: ${cause}`,
    location,
    trace,
  });
}

function failed(
  spec: ParsedSpec,
  { name, member }: Test,
  found: Pick<Counterexample, 'message' | 'location' | 'trace'>,
): Evidence {
  const location = found.location ?? spec.locate(member.definition.id);
  return { counterexample: { ...found, reason: 'test-failed', violated: [name], location } };
}
