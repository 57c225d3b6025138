/** Quint's own evaluator as an auditor. It reads the modules as written, so it shares nothing with the search. */
import type { EvalFunction } from '@informalsystems/quint/dist/src/runtime/impl/builder.js';
import type { RuntimeValue } from '@informalsystems/quint/dist/src/runtime/impl/runtimeValue.js';
import type { NamedRegister as Register } from '@informalsystems/quint/dist/src/runtime/impl/VarStorage.js';
import { ReferenceAuditor, type Auditor } from '../../../core/audit/auditor.js';
import { fail } from '../../../core/ir/failure.js';
import type { Program } from '../../../core/ir/program.js';
import type { Roots } from '../../../core/ir/specification.js';
import { compare, type Plain } from '../../../core/reference/values.js';
import { within } from '../../../kit/time-limit.js';
import { FAILED_ASSERTION, seededEvaluator, UNDEFINED_OPERATION } from '../evaluation.js';
import type { Member } from '../instances.js';
import type { QuintEx } from '../library.js';
import type { ParsedSpec } from '../parse.js';
import { fromQuint, toQuint } from './conversion.js';
import { HOOKS, idOfHook, SteeredTable, type Hook } from './steering.js';
import { assignsIn, isEvaluatorTrusted } from './trust.js';

/** After this it gives way to the reference interpreter. The verdict does not depend on which of them has checked. */
const ALLOWED_MS = 2000;
/** It would take longer than that to try every member of a larger set. */
const LARGEST_PICKED_FROM = 100_000n;
/** The search too leaves out a pick from a larger set. */
const LARGEST_SEARCHED = 2n ** 31n;
const NOTHING_TO_PICK = 'QNT509';

/** `variables` are the declarations of the program's. Undefined where the evaluator cannot be trusted. */
export function evaluatorAuditor(
  spec: ParsedSpec,
  roots: Roots<QuintEx>,
  variables: Member[],
  program: Program,
): Auditor | undefined {
  const expressions = [roots.init, roots.step, ...roots.invariants].map(({ body }) => body);
  if (!isEvaluatorTrusted(spec, expressions)) return undefined;
  const auditor = new EvaluatorAuditor(spec, expressions, program);
  return auditor.findRegisters(variables) ? auditor : undefined;
}

class EvaluatorAuditor implements Auditor {
  readonly name = 'quint-evaluator';
  private readonly context;
  private readonly values;
  private readonly either;
  private readonly init: EvalFunction;
  private readonly step: EvalFunction;
  private readonly invariants: EvalFunction[];
  /** For an invariant that is part of a temporal property, which the evaluator cannot take. */
  private readonly reference: ReferenceAuditor;
  private registers: { now: Register; next: Register }[] = [];
  /** The choices of the run at hand: which alternative it takes, and of how many. */
  private choices: { taken: number; count: number }[] = [];
  private made = 0;
  private readonly answers = new Map<Plain[], { truths: boolean[]; successors: Plain[][] }>();
  /** An audit asks several questions of one state. */
  private loaded: { state?: Plain[]; values?: RuntimeValue[] } = {};
  private remainingMs = ALLOWED_MS;

  constructor(
    spec: ParsedSpec,
    expressions: QuintEx[],
    private readonly program: Program,
  ) {
    const { quint } = spec;
    const { Builder, buildExpr } = quint('./runtime/impl/builder');
    this.values = quint('./runtime/impl/runtimeValue').rv;
    this.either = quint('@sweet-monads/either');
    const table = new SteeredTable(spec.table, assignsIn(spec));
    const builder = new Builder(table, false);
    const recorder = quint('./runtime/trace').noExecutionListener;
    this.context = Object.assign(seededEvaluator(spec).ctx, { recorder, varStorage: builder.varStorage });
    const hooks = this.hooks();
    for (const hook of HOOKS) {
      const operator = {
        toArrow:
          () =>
          (_: unknown, [operand]: [RuntimeValue]) =>
            hooks[hook](operand),
      };
      builder.registerForConst(idOfHook(hook), hook).value = this.either.right(operator as unknown as RuntimeValue);
    }
    const built = expressions.map((each) => buildExpr(builder, table.steered(each)));
    [this.init, this.step, ...this.invariants] = built as [EvalFunction, EvalFunction];
    this.reference = new ReferenceAuditor(program);
  }

  /** Whether the evaluator has the same variables as the program. */
  findRegisters(variables: Member[]): boolean {
    const { vars, nextVars } = this.context.varStorage;
    const keys = variables.map(({ definition, home }) => {
      const declared = [...vars].filter(([key]) => key.split('#')[0] === String(definition.id));
      const named = declared.filter(
        ([, { name }]) => declared.length === 1 || name === home.instance.prefix + definition.name,
      );
      return named.length === 1 ? named[0]?.[0] : undefined;
    });
    this.registers = keys.flatMap((key) => {
      const [now, next] = [vars.get(key ?? ''), nextVars.get(key ?? '')];
      return now && next ? { now, next } : [];
    });
    return this.registers.length === variables.length && new Set(keys).size === vars.size;
  }

  /** Each time limit starts a thread, which takes longer than evaluating a small state. */
  expect(states: Plain[][]): void {
    this.inTime(() => {
      for (const state of states) {
        try {
          const truths = this.invariants.map((evaluate) => this.holdsIn(state, evaluate));
          this.answers.set(state, { truths, successors: this.successorsOf(state) });
        } catch {
          // It fails again when the audit asks.
        }
      }
      return true;
    });
  }

  successors(from: Plain[] | undefined): Plain[][] {
    return (from && this.answers.get(from)?.successors) ?? this.inTime(() => this.successorsOf(from)) ?? tooSlow();
  }

  holds(invariant: number, state: Plain[]): boolean {
    const evaluate = this.invariants[invariant];
    if (evaluate)
      return (
        this.answers.get(state)?.truths[invariant] ?? this.inTime(() => this.holdsIn(state, evaluate)) ?? tooSlow()
      );
    this.reference.refuel();
    return this.reference.holds(invariant, state, 0);
  }

  private successorsOf(from: Plain[] | undefined): Plain[][] {
    this.enter(from);
    const found: Plain[][] = [];
    this.choices = [];
    do {
      this.made = 0;
      for (const { next } of this.registers) next.value = this.either.left({ code: 'QNT502', message: 'no value' });
      if (this.isTrue(from ? this.step : this.init)) found.push(this.nextState());
    } while (this.turnToNextRun());
    return found;
  }

  private holdsIn(state: Plain[], evaluate: EvalFunction): boolean {
    this.enter(state);
    return this.isTrue(evaluate);
  }

  private hooks(): Record<Hook, (operand: RuntimeValue) => ReturnType<EvalFunction>> {
    const { values, either } = this;
    const inOrder = (set: RuntimeValue): RuntimeValue[] =>
      [...set.toSet()]
        .map((member) => ({ member, plain: this.plainOf(member) }))
        .sort((a, b) => compare(a.plain, b.plain))
        .map(({ member }) => member);
    /** The members of the set that each choice of this run is among. */
    const candidates: RuntimeValue[][] = [];
    return {
      takesBranch: () => either.right(values.mkBool(this.choose(2) === 0)),
      pick: (set) => {
        const size = set.cardinality().value;
        if (typeof size !== 'bigint' || size === 0n || size > LARGEST_SEARCHED)
          return either.left({ code: NOTHING_TO_PICK, message: '' });
        if (size > LARGEST_PICKED_FROM) return either.left({ code: 'QNT501', message: 'too many members' });
        if (this.made === this.choices.length) candidates[this.made] = [...set.toSet()];
        const members = candidates[this.made] ?? [];
        return either.right(members[this.choose(members.length)] as RuntimeValue);
      },
      inOrder: (set) => either.right(Object.assign(values.mkList(inOrder(set)), { toSet: () => inOrder(set) })),
      normalForm: (value) => either.right(value.normalForm()),
    };
  }

  /** A run repeats the choices of the one before, up to the last that has another alternative. */
  private choose(count: number): number {
    return (this.choices[this.made++] ??= { taken: 0, count }).taken;
  }

  private turnToNextRun(): boolean {
    for (let last; (last = this.choices.at(-1)); this.choices.pop()) if (++last.taken < last.count) return true;
    return false;
  }

  private enter(state: Plain[] | undefined): void {
    const { varStorage } = this.context;
    // It forgets the values that it has cached only as it takes a step.
    varStorage.shiftVars();
    varStorage.reset();
    if (state !== this.loaded.state)
      this.loaded = { state, values: state?.map((value) => toQuint(this.values, value)) };
    for (const [at, { now }] of this.registers.entries()) {
      const value = this.loaded.values?.[at];
      if (value !== undefined) now.value = this.either.right(value);
    }
  }

  private inTime<T>(work: () => T): T | undefined {
    const started = performance.now();
    const result = within(this.remainingMs, work);
    this.remainingMs = result === undefined ? 0 : this.remainingMs - (performance.now() - started);
    return result;
  }

  private isTrue(evaluate: EvalFunction): boolean {
    const result = evaluate(this.context);
    if (result.isRight()) return result.value.toBool();
    const { code, message } = result.value;
    if (code === NOTHING_TO_PICK) return false;
    // Its other errors only show what it cannot do.
    const kind = code === FAILED_ASSERTION ? 'assertion' : UNDEFINED_OPERATION.test(code) ? 'undefined' : 'too-large';
    return fail(`[${code}] ${message}`, undefined, kind);
  }

  private nextState(): Plain[] {
    return this.registers.map(({ next: { value } }, at) =>
      value.isRight()
        ? this.plainOf(value.value)
        : fail(`the variable ${String(this.program.variables[at])} gets no value`),
    );
  }

  private plainOf(value: RuntimeValue): Plain {
    return fromQuint(this.values, value);
  }
}

function tooSlow(): never {
  return fail("Quint's evaluator takes too long", undefined, 'too-large');
}
