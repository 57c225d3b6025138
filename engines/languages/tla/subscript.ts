/** `[][Next]_v` lets every variable that `v` lacks change freely, and a search takes only the steps of `Next`. */
import type { Gap } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import { boxedStepsOf } from './fairness.js';
import { namesUsed } from './meanings.js';
import type { TlaModel } from './model.js';
import { extended } from './terms.js';

/** A gap for each of these variables that the subscript lacks. The default is all of the model's. */
export function subscriptGaps(model: TlaModel, variables = variablesOf(model)): Gap[] {
  const subscripts = boxedStepsOf(model).flatMap(({ node, scope }) =>
    node.children.slice(-1).map((each) => ({ node: each, scope })),
  );
  const [first] = subscripts;
  if (!first) return [];
  const listed = subscripts.map((each) => namesUsed(model, each));
  return variables
    .filter((variable) => !listed.some((names) => names.has(variable)))
    .map((variable) => ({
      reason: 'checker-fault',
      message: `the subscript of the next-state action lacks ${variable}, so the spec lets it change freely, and the search leaves those steps out`,
      advice: `Add ${variable} to ${first.node.text.replace(/\s+/g, ' ')}.`,
      location: locationOf(first.scope.module.file, first.node.start),
    }));
}

function variablesOf({ modules, root }: TlaModel): string[] {
  return extended(modules, root).flatMap(({ variables }) => variables.map(({ name }) => name));
}
