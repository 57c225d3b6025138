/** The signs that a search found nothing because the model, or a property, does less than it seems to. */
import type { SearchedModel } from '../../core/audit/decode.js';
import { READS_NEXT_STATE, READS_STATE } from '../../core/ir/program.js';
import type { Named } from '../../core/ir/specification.js';
import type { Property } from '../../core/property.js';
import type { Liveness } from '../../core/search/liveness.js';
import { setsIn } from '../../core/symmetry/layout.js';
import type { Evidence } from '../../evidence.js';
import { noFirstStepGap } from '../../kit/first-step.js';
import { clipped, counted } from '../../kit/text.js';
import { formatState } from '../../kit/values.js';

const LONGEST_STATE = 400;

export function remarksOn(model: SearchedModel): Evidence {
  const { system, search } = model;
  const { stuck, unreachedWitnesses } = search;
  const { invariants, stepProperties, temporal, locations } = system.program;
  const unmet = system.conditions
    .unmetImplications()
    .map(({ name, site }) => `the condition of the implication in ${name}${atLine(model, site)} is never true`);
  // One with no place is inside a built-in module, which means it.
  const slips = [...system.runtime.slips]
    .sort(([a], [b]) => a - b)
    .flatMap(([site, why]) => {
      const location = locations[site];
      return location ? `${why} (${location.file}:${location.line})` : [];
    });
  return {
    warnings: [...(stuck.count > 0 && !isMeantToEnd(model) ? [stuckWarning(model)] : []), ...idleSymmetries(model)],
    vacuity: {
      deadActions: system.deadActions(),
      constantProperties: [...invariants, ...stepProperties, ...temporal].flatMap(({ name, body }) =>
        body.traits & (READS_STATE | READS_NEXT_STATE) ? [] : name,
      ),
      unreachedWitnesses: unreachedWitnesses.map(({ name }) => name),
      otherSigns: [...unmet, ...slips],
    },
  };
}

function idleSymmetries({ system: { program } }: SearchedModel): string[] {
  const held = program.interchangeable?.layouts.flatMap(setsIn);
  return program.symmetry.flatMap(({ name }, set) =>
    held?.includes(set) === false ? `no variable holds a member of ${name}, so its symmetry merges no states` : [],
  );
}

function stuckWarning({ system, search: { stuck, table } }: SearchedModel): string {
  const steps = counted(table.pathTo(stuck.first).length - 1, 'step');
  const state = clipped(formatState(system.show(table.state(stuck.first))).join(', '), LONGEST_STATE);
  return `no step is possible in ${counted(stuck.count, 'state')}, the nearest after ${steps}: ${state}; --deadlock makes that a violation`;
}

export function noFirstStep(model: SearchedModel): Evidence {
  const { initialCount, stuck } = model.search;
  if (initialCount === 0 || stuck.initial < initialCount || isMeantToEnd(model)) return {};
  const { step, locations } = model.system.program;
  return { gaps: [{ ...noFirstStepGap(step.name), location: locations[step.body.site] ?? undefined }] };
}

/** For a temporal property that no behaviour violates. `fairness` is the model's own, which the property assumes. */
export function emptyTemporalClaim(
  model: SearchedModel,
  liveness: Liveness,
  { name, body }: Named<Property>,
  fairness: Property,
): Evidence {
  if (model.search.cut && liveness.assumesProgress(body)) {
    const message = `${name} assumes fairness, and the behaviours that go past --max-steps were not checked`;
    return { gaps: [{ reason: 'search-cut', message, advice: 'Make the model finite, and drop --max-steps.' }] };
  }
  const outside = liveness.fairActionOutsideStep(body);
  if (outside) {
    const { step, locations } = model.system.program;
    const message = `${name} assumes fairness to ${outside.name ? `${outside.name}, ` : ''}an action that ${step.name} cannot take, which only rules out the behaviours that wait for it`;
    const advice = `Add the action to ${step.name}, or assume fairness only of actions that it can take.`;
    return { gaps: [{ reason: 'property-skipped', message, advice, location: locations[outside.site] ?? undefined }] };
  }
  if (model.system.program.fairness.length > 0 && !liveness.allows(fairness)) {
    const where = model.search.isConstrained ? ' stays within the constraints' : ' exists';
    const message = `no fair behaviour${where}, so ${name} holds whatever it says`;
    return {
      gaps: [
        { reason: 'property-skipped', message, advice: 'Make the model finite without a constraint, or assume less.' },
      ],
    };
  }
  const otherSigns = liveness
    .unmetPremises(body)
    .map((site) => `the premise in ${name}${atLine(model, site)} is never true`);
  return { vacuity: { otherSigns } };
}

function isMeantToEnd({ system }: SearchedModel): boolean {
  return system.program.forbidsDeadlock === false;
}

function atLine({ system }: SearchedModel, site: number): string {
  const location = system.program.locations[site];
  return location ? `, at line ${location.line},` : '';
}
