/** Which actions came or went, and which take other steps than they did. */
import type { Action, Anatomy } from '../../engines/anatomy.js';
import type { Projection } from './projection.js';
import type { Changes } from './types.js';

export type Actions = Required<Pick<Anatomy, 'step' | 'actions' | 'helpers'>>;

/** By the view of a state, the steps from the states that look so. */
type Steps = Map<number, { to: number; action: string }[]>;

export function actionChanges(old: Actions, next: Actions, graphs?: [Projection, Projection]): Changes {
  const [removed, added] = [missingFrom(next, old), missingFrom(old, next)];
  const namesOf = (missing: Map<Action, string[]>): string[] => [...new Set([...missing.values()].flat())];
  const changed = graphs ? changedSteps(old, next, [[...removed.keys()], [...added.keys()]], graphs) : [];
  return { added: namesOf(added), removed: namesOf(removed), changed };
}

/** The actions that the other version does not reach, each with the names that are its own. */
function missingFrom(other: Actions, { actions }: Actions): Map<Action, string[]> {
  const reached = new Set([...other.helpers, ...other.actions.flatMap(({ names }) => names)]);
  return new Map([...ownNames(actions)].filter(([, names]) => !names.some((name) => reached.has(name))));
}

/** Several actions may hand on to the same one, whose name then tells none of them apart. */
function ownNames(actions: Action[]): Map<Action, string[]> {
  const users = new Map<string, number>();
  for (const name of actions.flatMap(({ names }) => names)) users.set(name, (users.get(name) ?? 0) + 1);
  return new Map(
    actions.map((action) => {
      const own = action.names.filter((name) => users.get(name) === 1);
      return [action, own.length > 0 ? own : action.names];
    }),
  );
}

/** An action has changed if, from a state that both versions reach, it leads to other states than it did. */
function changedSteps(
  old: Actions,
  next: Actions,
  [removed, added]: [Action[], Action[]],
  graphs: [Projection, Projection],
): string[] {
  const byName = new Map(old.actions.flatMap((action) => action.names.map((name) => [name, action] as const)));
  // By label, the name under which its steps are compared. Null is for an action that only this version has.
  const groups = [removed, added].map(
    (missing) => new Map<string, string | null>(missing.flatMap(({ labels }) => labels.map((each) => [each, null]))),
  );
  for (const [action, names] of ownNames(next.actions)) {
    const earlier = names.map((name) => byName.get(name)).find(Boolean);
    for (const [side, labels] of earlier ? [earlier.labels, action.labels].entries() : [])
      for (const label of labels) groups[side]?.set(label, action.labels[0]);
  }
  const groupOf = (side: number, label: string): string | null => {
    const group = groups[side]?.get(label);
    return group === undefined ? next.step : group;
  };

  const changed = new Set<string>();
  const [before, after] = [stepsOf(graphs[0]), stepsOf(graphs[1])];
  for (const [view, earlier] of before) {
    const later = after.get(view);
    if (!later) continue;
    const isAlike = ({ to, action }: (typeof earlier)[number], at: number): boolean =>
      later[at]?.to === to && groupOf(1, later[at].action) === groupOf(0, action);
    if (earlier.length === later.length && earlier.every(isAlike)) continue;
    const sides = [earlier, later].map((steps, side) =>
      steps.map(({ to, action }) => ({ to, group: groupOf(side, action) })),
    );
    for (const [side, steps] of sides.entries()) {
      const others = new Set(sides[1 - side]?.map(({ to, group }) => `${to} ${group ?? ''}`));
      for (const { to, group } of steps) {
        if (group === null || others.has(`${to} ${group}`)) continue;
        // A step that had no name, and now has that of a new action, is reported as that action.
        if (group !== next.step || !others.has(`${to} `)) changed.add(group);
      }
    }
  }
  return [...new Set([...next.actions.map(({ labels }) => labels[0]), next.step])].filter((name) => changed.has(name));
}

/** Only for the views whose steps are all known. */
function stepsOf({ views, edgesFrom, frontier, isCut, hidesVariables }: Projection): Steps {
  const steps: Steps = new Map();
  if (isCut && hidesVariables) return steps;
  for (const [state, view] of views.entries()) {
    const known = steps.get(view) ?? [];
    for (const { to, action } of edgesFrom[state] ?? [])
      if (views[to] !== view) known.push({ to: views[to] ?? -1, action });
    steps.set(view, known);
  }
  for (const state of frontier) steps.delete(views[state] ?? -1);
  return steps;
}
