/**
 * TLC has `A \cdot B` behind a switch, as it is incomplete: it applies whatever is conjoined to both halves, compares
 * the wrong states under fairness, and counts a first half as a step when it looks for deadlock. rsm turns it on where
 * none of that can matter.
 */
import { hasFlag, type Flag } from '../../../kit/flags.js';
import { namesIn } from '../../../languages/tla/config.js';
import { hasNoGuard } from '../../../languages/tla/enabled.js';
import { conjunctsOf, formulasIn, isAlways } from '../../../languages/tla/formula.js';
import { namesUsed } from '../../../languages/tla/meanings.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { allParsed, reach } from '../../../languages/tla/reach.js';
import { junctionOf, operatorOf } from '../../../languages/tla/shapes.js';
import { nextOf, stepOf, type Step } from '../../../languages/tla/steps.js';
import { extended, type ScopedNode } from '../../../languages/tla/terms.js';

const CDOT = '(cdot)';
export const PLAIN_COMPOSITION =
  'Keep it to a whole disjunct of the next-state action, outside fairness, properties and instances, with no guard in its second half unless deadlock goes unchecked. Or write the two actions as one.';

/** The JVM's options. */
export function compositionOptions(model: TlaModel, flags: Flag[]): string[] {
  const { modules } = model;
  const isSafe = allParsed(modules) && modules.some(({ mentions }) => mentions.has(CDOT)) && isPlain(model, flags);
  return isSafe ? ['-Dtlc2.tool.impl.Tool.cdot=true'] : [];
}

function isPlain(model: TlaModel, flags: Flag[]): boolean {
  const { config, modules, root } = model;
  const composes = (term: ScopedNode): boolean => namesUsed(model, term).has(CDOT);
  const deadlock =
    config.entries.findLast(({ section }) => section === 'CHECK_DEADLOCK')?.text !== 'FALSE' &&
    !hasFlag(flags, '-deadlock');

  const standsAlone = (step: Step): boolean => {
    const { node, scope, kind, parts, values } = step;
    if (!composes(step)) return true;
    if (!extended(modules, root).includes(scope.module)) return false;
    if (operatorOf(node) === 'cdot') {
      const halves = junctionOf(node).operands.map((half) => ({ node: half, scope }));
      return !halves.some(composes) && (!deadlock || halves.slice(1).every((half) => hasNoGuard(model, half)));
    }
    const before = kind === 'all' ? parts.slice(0, -1) : [];
    return (
      parts.length > 0 &&
      kind !== 'each' &&
      !node.type.startsWith('step_expr') &&
      !values.some((value) => composes({ node: value, scope })) &&
      before.every((part) => part.kind === 'guard') &&
      parts.every(standsAlone)
    );
  };

  const sections = ['INIT', 'INVARIANT', 'PROPERTY', 'CONSTRAINT', 'ACTION_CONSTRAINT', 'VIEW'] as const;
  const { names } = reach(
    modules,
    sections.flatMap((section) => namesIn(config, section)),
  );
  const substitutes = config.constants.filter(({ name }) => names.has(name)).map(({ value }) => value.text);
  const premises = formulasIn(model, 'SPECIFICATION')
    .flatMap(conjunctsOf)
    .filter((formula) => !isAlways(formula, 'step'));
  const next = nextOf(model);
  return (
    !reach(modules, [...names, ...substitutes]).names.has(CDOT) &&
    !premises.some(composes) &&
    next !== undefined &&
    standsAlone(stepOf(model, next))
  );
}
