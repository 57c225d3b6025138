/** Follows a log through a model that the core runs, with no graph. */
import { GuidedSystem } from '../../engines/core/follow/guided-system.js';
import type { Failure } from '../../engines/core/ir/failure.js';
import { normalise } from '../../engines/core/ir/normalise.js';
import { termsReachedFrom, type Program } from '../../engines/core/ir/program.js';
import { FURTHER_ROOTS, type Specification } from '../../engines/core/ir/specification.js';
import { isUnchanged } from '../../engines/core/ir/step-names.js';
import type { Plain } from '../../engines/core/reference/values.js';
import type { Label } from '../../engines/core/system.js';
import { guardsOf } from '../../engines/core/walk/blocked.js';
import { actingTerms, branchOf } from '../../engines/core/walk/branches.js';
import type { Blocked, Gap, ItfValue, SourceLocation } from '../../engines/evidence.js';
import { canonical } from '../../engines/kit/itf.js';
import type { Followed, Visitor, Wanted } from './followed.js';
import { fieldsOf, isSame, Layout } from './plain.js';
import { shortNamesOf } from './state-space.js';
import type { Fields, Step } from './types.js';

/** How many steps it looks at to tell whether a log says anything. */
const MOST_SURVEYED = 10_000;

export class FollowedProgram implements Followed {
  readonly variables: Set<string>;
  readonly actions: Set<string>;
  readonly system: GuidedSystem;

  /** `addedActions` are not the author's. Throws Unsupported for a construct that cannot be compiled. */
  constructor(
    private readonly program: Program,
    readonly gaps: Gap[] = [],
    addedActions: string[] = [],
  ) {
    const short = shortNamesOf(program.variables);
    this.variables = new Set(program.variables.map((name) => short.get(name) ?? name));
    this.system = new GuidedSystem(program, [...this.variables], isSame);
    for (const name of addedActions) this.system.actions.delete(name);
    this.actions = new Set(this.system.actions.keys());
  }

  get isCrowded(): boolean {
    return this.system.isCrowded;
  }

  renew(keep: (moved: (state: number) => number) => void): void {
    this.system.renew(keep);
  }

  picksOf(action?: string): Set<string> {
    const branches = [...this.system.actions].filter(([name]) => action === undefined || name === action);
    return new Set(branches.flatMap(([, { picks }]) => [...picks]));
  }

  defines(name: string): boolean {
    return name === this.program.step.name || this.program.names.some((each) => each.name === name);
  }

  steps(from: number | undefined, wanted: Wanted, visit: Visitor): Failure | undefined {
    return this.system.steps(from, wanted, visit);
  }

  plainStep({ action, picks }: Label): Step {
    return { action, picks: fieldsOf(picks, new Layout()) };
  }

  isWhole(state: object): boolean {
    for (const name of this.variables) if (!Object.hasOwn(state, name)) return false;
    return true;
  }

  valuesIn(state: number): Record<string, ItfValue> {
    return this.system.show(state);
  }

  plainState(state: number): Fields {
    return fieldsOf(this.valuesIn(state), new Layout());
  }

  areConstant([...variables]: Iterable<string>): boolean {
    const { program } = this;
    const told = (state: number): string => {
      const values = this.valuesIn(state);
      return canonical(variables.map((name) => values[name] ?? ''));
    };
    let moves = 0;
    const survey = this.survey((from, targets) => {
      moves += targets.filter((to) => to !== from).length;
      return targets.some((to) => told(to) !== told(from));
    });
    if (survey !== 'cut') return survey === 'none' && moves > 0;
    const names = [...this.variables];
    return [...actingTerms(program, program.step.body)].every(
      (term) => term.kind !== 'assign' || isUnchanged(term) || !variables.includes(names[term.variable] ?? ''),
    );
  }

  canHalt(): boolean {
    const survey = this.survey((_, targets) => targets.length === 0);
    return survey === 'cut' ? this.hasGuard() : survey === 'found';
  }

  guardsOf(state: number, wanted: Wanted): { blocked: Blocked[]; lacks: Blocked[] } {
    const { program, system } = this;
    const { action: name = '', picks = {} } = wanted;
    const branch = system.actions.get(name);
    const body = branch && branchOf(program, program.step.body, branch.namer);
    if (!body) return { blocked: [], lacks: [] };
    const given = system.picksMeant(state, { ...wanted, state: undefined });
    for (const [pick, value] of Object.entries(picks)) if (!given.has(pick)) given.set(pick, strangerOf(value));
    return guardsOf(program, { name, body }, system.plainState(state), given, 0);
  }

  placeOf({ site = -1 }: Failure): SourceLocation | undefined {
    return this.program.locations[site] ?? undefined;
  }

  private hasGuard(): boolean {
    const { program } = this;
    const acting = actingTerms(program, program.step.body);
    return [...acting].some((term) => term.kind === 'and' && term.parts.some((part) => !acting.has(part)));
  }

  /** Looks through the first states, nearest first, for one whose steps have something. */
  private survey(isFound: (from: number, targets: number[]) => boolean): 'found' | 'none' | 'cut' {
    let [steps, isCut] = [0, false];
    const targetsOf = (from?: number): number[] => {
      const targets: number[] = [];
      const failure = this.system.steps(from, { isGlance: true }, (to) => targets.push(to) < MOST_SURVEYED);
      isCut ||= failure !== undefined || targets.length === MOST_SURVEYED;
      return targets;
    };
    const reached = new Set(targetsOf());
    for (const state of reached) {
      const targets = targetsOf(state);
      if (isFound(state, targets)) return 'found';
      if ((steps += targets.length) > MOST_SURVEYED) return 'cut';
      for (const to of targets) reached.add(to);
    }
    return isCut ? 'cut' : 'none';
  }
}

/** A constraint, and the size of TLC's integers, bound a search of the model and not its behaviours. */
export function programOf(specification: Specification): Program {
  const roots = ['invariants', 'temporal', 'witnesses', ...FURTHER_ROOTS].filter((role) => role !== 'assumptions');
  const program = normalise({ ...specification, ...Object.fromEntries(roots.map((role) => [role, []])) });
  for (const term of termsReachedFrom(program, program.init.body, program.step.body))
    if (term.kind === 'primitive' && term.name === 'within32Bits') term.name = 'asInteger';
  return program;
}

/** For a pick that no set was found to have. Only a scalar says what it is, and anything else stands for no member. */
function strangerOf(value: unknown): Plain {
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  return Number.isSafeInteger(value) ? BigInt(value as number) : { kind: 'atom', name: JSON.stringify(value) };
}
