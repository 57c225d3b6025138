/** Tells the premises of a check from its negated claim. Premises that contradict each other prove anything. */
import type { ScriptCommand } from './command.js';
import type { Check, Standing } from './scopes.js';

/** Each is the newest of a stack of assertions, and missing if that is empty. */
export interface Premises {
  /** These are no part of the claim. */
  certain?: Standing;
  /** With those that may be, where the script does not mark its claim with `not`. */
  likely?: Standing;
}

export function premisesOf({ top, assumes, horn }: Check): Premises {
  if (horn || !top) return {};
  if (!assumes && isNegation(top.command)) return { certain: top.below };
  let outer: Standing | undefined = top;
  if (!assumes) while (outer?.level === top.level) outer = outer.below;
  // A negation outside the check's own scope may be a claim that the scopes split into cases.
  const certain = outer && isNegation(outer.command) ? outer.below : outer;
  return { certain, likely: assumes ? certain : top.below };
}

function isNegation({ name, operands }: ScriptCommand): boolean {
  return name === 'assert-not' || /^(\( ! )?\( not /.test(`${operands.join(' ')} `);
}
