/** What a driver tells of its state. A PASS says nothing of the rest, so it must not tell too little. */
import type { Evidence, Gap } from '../../engines/evidence.js';
import type { Omission } from './replay-types.js';
import type { Edge, StateSpace } from './state-space.js';
import type { Fields } from './types.js';

const REPORT_ALWAYS = 'Report it after every step. Is it undefined there, or an empty value that your JSON leaves out?';

type Shortfall = Pick<Evidence, 'failure' | 'gaps'>;

export class Reported {
  /** After a step. What a driver says at a reset may be no more than an echo of the request. */
  readonly variables = new Set<string>();
  /** By variable, the first action that changes it and leaves it out, or else the first that leaves it out. */
  private readonly omitted = new Map<string, Omission>();

  constructor(private readonly model: StateSpace) {}

  get omissions(): Omission[] {
    return [...this.omitted.values()];
  }

  /** `fitting` has the edges that explain the reply. */
  note(action: string, state: Fields, fitting: Edge[]): void {
    const { model, omitted } = this;
    for (const variable of model.variables) {
      const earlier = omitted.get(variable);
      if (Object.hasOwn(state, variable)) this.variables.add(variable);
      else if (!earlier?.changes && fitting.length > 0 && fitting.every(({ to }) => variable in model.valuesIn(to))) {
        const changes = fitting.every((edge) => model.changes(edge, variable));
        if (changes || !earlier) omitted.set(variable, { variable, action, changes });
      }
    }
  }

  /** Only the whole of a model can show that no step changes a variable. */
  evidence(isWholeModel = true): Shortfall {
    const { model, variables } = this;
    const advice = `Report any of: ${[...model.variables].filter((name) => !variables.has(name)).join(', ')}.`;
    if (variables.size === 0) return failure('reports no variable after any step, so nothing was compared', advice);
    if (isWholeModel && model.areConstant(variables))
      return failure(`reports only ${[...variables].join(', ')}, which no step changes`, advice);
    return unevenness(variables, this.omissions);
  }
}

/** For variables that are reported after some steps and not after others. */
export function unevenness(reported: ReadonlySet<string>, all: Omission[]): Shortfall {
  const omissions = all.filter(({ variable }) => reported.has(variable));
  const withheld = omissions.find(({ changes }) => changes);
  if (withheld)
    return failure(`reports ${withheld.variable}, but not after ${withheld.action}, which changes it`, REPORT_ALWAYS);
  const gaps = omissions.map(({ variable, action }): Gap => ({
    reason: 'property-skipped',
    message: `the driver leaves out ${variable} after some steps, such as ${action}, so a wrong change there would not be seen`,
    advice: REPORT_ALWAYS,
  }));
  return { gaps };
}

function failure(what: string, advice: string): Shortfall {
  return { failure: { reason: 'driver-failed', message: `the driver ${what}`, advice } };
}
