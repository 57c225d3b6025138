/** What a driver tells of its state. A PASS says nothing of the rest, so it must not tell too little. */
import type { Evidence, Gap, Problem } from '../../engines/evidence.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Fields } from './types.js';

const REPORT_ALWAYS = 'Report it after every step. Is it undefined there, or an empty value that your JSON leaves out?';

export class Reported {
  /** After a step. What a driver says at a reset may be no more than an echo of the request. */
  readonly variables = new Set<string>();
  /** By variable, the first action after which it was left out, and the first such that changes it. */
  private readonly omitted = new Map<string, string>();
  private readonly withheld = new Map<string, string>();

  constructor(private readonly model: StateSpace) {}

  /** `fitting` has the edges that explain the reply. */
  note(action: string, state: Fields, fitting: Edge[]): void {
    const { model, omitted, withheld } = this;
    for (const name of model.variables) {
      if (Object.hasOwn(state, name)) this.variables.add(name);
      else if (fitting.length > 0 && fitting.every(({ to }) => name in model.valuesIn(to))) {
        if (!omitted.has(name)) omitted.set(name, action);
        if (!withheld.has(name) && fitting.every((edge) => model.changes(edge, name))) withheld.set(name, action);
      }
    }
  }

  evidence(): Pick<Evidence, 'failure' | 'gaps'> {
    const failure = this.shortfall();
    if (failure) return { failure: { reason: 'driver-failed', ...failure } };
    const gaps = this.among(this.omitted).map(([name, action]): Gap => ({
      reason: 'property-skipped',
      message: `the driver leaves out ${name} after some steps, such as ${action}, so a wrong change there would not be seen`,
      advice: REPORT_ALWAYS,
    }));
    return { gaps };
  }

  private shortfall(): Omit<Problem, 'reason'> | undefined {
    const { model, variables } = this;
    const advice = `Report any of: ${[...model.variables].filter((name) => !variables.has(name)).join(', ')}.`;
    if (variables.size === 0) {
      return { message: 'the driver reports no variable after any step, so nothing was compared', advice };
    }
    if (model.areConstant(variables)) {
      return { message: `the driver reports only ${[...variables].join(', ')}, which no step changes`, advice };
    }
    const [name, action] = this.among(this.withheld)[0] ?? [];
    if (name === undefined) return undefined;
    return {
      message: `the driver reports ${name}, but not after ${String(action)}, which changes it`,
      advice: REPORT_ALWAYS,
    };
  }

  private among(actions: Map<string, string>): [name: string, action: string][] {
    return [...actions].filter(([name]) => this.variables.has(name));
  }
}
