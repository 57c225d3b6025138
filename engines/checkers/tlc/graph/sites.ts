/** The places in an action that give a step its name and its picks. The rules are those of the built-in Quint checker. */
import { tokenise } from '../../../languages/tla/lexer.js';
import { argumentsOf, calledBy, isAction } from '../../../languages/tla/meanings.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { LISTS } from '../../../languages/tla/shapes.js';
import type { Step } from '../../../languages/tla/steps.js';
import { fieldOf, nodesIn, type Node } from '../../../languages/tla/syntax.js';
import { fieldsOf, type ScopedNode } from '../../../languages/tla/terms.js';

/**
 * Whether a call names the step. It does where it is a whole branch of a choice, but for guards. `asCaller` is all that
 * its caller does, and `ifNoOther` has only an UNCHANGED beside it.
 */
export type Naming = 'always' | 'asCaller' | 'ifNoOther' | 'never';

/** A name, and the expression that gives its value at the site. */
export type Pick = [name: string, expression: string];

export interface Site extends ScopedNode {
  picks: Pick[];
  /** Missing at an `\E`. The parameters of an instance hold for all that is called inside it. */
  call?: { name: string; naming: Naming; instance: string; instancePicks: Pick[] };
}

export interface Sites {
  sites: Site[];
  /** What the action evaluates without taking it apart. */
  values: ScopedNode[];
  /** The actions that only their instances tell apart. */
  ambiguous: string[];
  /** Those with no other inside them, so that a step of theirs has their name. */
  innermost: string[];
}

/** With `onlyNames`, an argument is a pick only if it cannot fail to evaluate. */
export function sitesIn(model: TlaModel, next: Step, onlyNames: boolean): Sites {
  const [picks, calls] = [new Map<Node, Site>(), new Map<Node, Site>()];
  const values: ScopedNode[] = [];

  const given = (definition: Node | undefined, args: Node[], { scope }: ScopedNode): Pick[] =>
    (definition ? fieldsOf(definition, 'parameter') : []).flatMap(({ type, text }, index): Pick[] => {
      const node = args[index];
      if (!node || type !== 'identifier' || isAction(model, { node, scope })) return [];
      const fits = onlyNames ? node.children.length === 0 : !nodesIn(node).some((each) => LISTS[each.type]);
      return fits ? [[text, onOneLine(node)]] : [];
    });

  const callAt = (step: Step, naming: Naming): Site => {
    const { node, scope, definition } = step;
    const instances = (fieldOf(node, 'prefix')?.children ?? []).flatMap(({ children }) => children.slice(0, 1));
    const definitions = model.modules.flatMap((module) => module.definitions);
    const instancePicks = instances.flatMap((each) =>
      given(definitions.find(({ name }) => name === calledBy(each))?.node, argumentsOf(each), step),
    );
    const instance = instances.map((each) => `${calledBy(each) ?? ''}!`).join('');
    const own = naming === 'never' ? [] : given(definition, argumentsOf(node), step);
    return { node, scope, picks: own, call: { name: calledBy(node) ?? '', naming, instance, instancePicks } };
  };

  const routes = new Map<string, Set<string>>();
  const innermost = new Set<string>();
  /** Whether the step, or a part of it, gives a name. */
  const visit = (step: Step, naming: Naming, outer: string): boolean => {
    const { kind, node, scope, parts } = step;
    for (const value of step.values) values.push({ node: value, scope });
    if (kind === 'call' && (calls.get(node)?.call?.naming ?? 'never') === 'never')
      calls.set(node, callAt(step, naming));
    if (kind === 'pick' && parts[0]) {
      const intros = fieldsOf(node, 'bound').flatMap((bound) => fieldsOf(bound, 'intro'));
      const names = intros.flatMap(nodesIn).filter(({ type }) => type === 'identifier');
      picks.set(node, { node: parts[0].node, scope, picks: names.map(({ text }) => [text, text]) });
    }
    const { name = '', instance = '' } = (kind === 'call' ? calls.get(node)?.call : undefined) ?? {};
    const isNaming = name !== '' && naming !== 'never';
    if (isNaming) routes.set(name, (routes.get(name) ?? new Set<string>()).add(outer + instance));
    const hasInner = parts.filter((part) => visit(part, namingWithin(step, naming), outer + instance)).length > 0;
    if (isNaming && !hasInner && naming !== 'ifNoOther') innermost.add(name);
    return isNaming || hasInner;
  };

  visit(next, 'always', '');
  const ambiguous = [...routes].flatMap(([name, { size }]) => (size > 1 ? name : []));
  return { sites: [...picks.values(), ...calls.values()], values, ambiguous, innermost: [...innermost] };
}

function namingWithin({ kind, parts }: Step, naming: Naming): Naming {
  if (kind === 'any') return 'always';
  if (kind === 'call') return parts.every(isWrapper) ? 'asCaller' : 'never';
  if (kind === 'each') return 'never';
  const acting = parts.filter((part) => part.kind !== 'guard');
  if (kind !== 'all' || acting.length === 1 || naming === 'never') return naming;
  return acting.filter((part) => !onlyKeeps(part)).length === 1 ? 'ifNoOther' : 'never';
}

/** It only picks the arguments of another action, which is then the innermost. */
function isWrapper({ kind, parts }: Step): boolean {
  return kind === 'call' || (parts.length === 1 && /^(pick|through|all)$/.test(kind) && parts.every(isWrapper));
}

function onlyKeeps({ kind, parts }: Step): boolean {
  return kind === 'keep' || (parts.length > 0 && parts.every(onlyKeeps));
}

function onOneLine({ text }: Node): string {
  if (!text.includes('\n')) return text;
  let end = 0;
  return [...tokenise(text)].reduce((line, token) => {
    const gap = token.offset > end ? ' ' : '';
    end = token.offset + token.text.length;
    return line + gap + token.text;
  }, '');
}
