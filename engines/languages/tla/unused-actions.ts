/** Finds actions that were written and then left out of the next-state action. */
import { dirname } from 'node:path';
import type { Sources } from '../../kit/sources.js';
import { namesIn } from './config.js';
import { isTemporal } from './conjuncts.js';
import { tokenise } from './lexer.js';
import { isAction, namesUsed } from './meanings.js';
import type { Module, TlaModel } from './model.js';
import { allParsed } from './reach.js';
import { allPartsOf, nextOf, stepOf, type Step } from './steps.js';
import { fieldOf, type Node } from './syntax.js';
import { extended, scopeOf, unitsOf } from './terms.js';

/** Such a name is another choice of step, for a configuration that is yet to be written. */
const NAMES_A_STEP = /next/i;

export interface UnusedAction {
  name: string;
  module: Module;
  node: Node;
  /** Other modules and configurations in its folder that mention it. Then it serves one of those. */
  mentionedIn: string[];
}

/** Those that nothing in the model mentions, that give every variable its next value, and that hold no step of it. */
export function unusedActions(model: TlaModel, sources: Sources): UnusedAction[] {
  const { modules, root, config } = model;
  const next = allParsed(modules) ? nextOf(model) : undefined;
  if (!next) return [];
  const mentioned = new Set([...namesIn(config), ...modules.flatMap(({ mentions }) => [...mentions])]);
  const unmentioned = [...new Set([...extended(modules, root), next.scope.module])].flatMap((module) =>
    unitsOf(module).flatMap((node) => {
      const [name, body] = [fieldOf(node, 'name'), fieldOf(node, 'definition')];
      if (node.type !== 'operator_definition' || name?.type !== 'identifier' || !body) return [];
      const action = { node: body, scope: scopeOf(modules, module) };
      const isCandidate = !mentioned.has(name.text) && !NAMES_A_STEP.test(name.text) && isAction(model, action);
      return isCandidate && !isTemporal(model, action) ? [{ name: name.text, module, node, action }] : [];
    }),
  );
  if (unmentioned.length === 0) return [];

  const steps = new Set([next.node, ...choicesIn(stepOf(model, next))]);
  return unmentioned
    .filter(({ module, action }) => {
      const parts = allPartsOf(stepOf(model, action));
      const names = namesUsed(model, action);
      return (
        extended(modules, module).every(({ variables }) => variables.every(({ name }) => names.has(name))) &&
        parts.some(({ kind }) => kind === 'assign') &&
        !parts.some(({ node }) => steps.has(node))
      );
    })
    .map(({ name, module, node }) => ({ name, module, node, mentionedIn: neighboursMentioning(name, model, sources) }));
}

/** The bodies of the definitions that an action offers as alternatives, as opposed to the helpers that those call. */
function choicesIn({ kind, parts }: Step, isChoice = true): Node[] {
  const own = kind === 'call' && isChoice ? parts.map(({ node }) => node) : [];
  return [...own, ...parts.flatMap((part) => choicesIn(part, kind === 'any' || (isChoice && kind !== 'call')))];
}

function neighboursMentioning(name: string, { modules, root, config }: TlaModel, sources: Sources): string[] {
  const own = [...modules, config].map(({ file }) => file.path);
  return sources.list(dirname(root.file.path), /\.(tla|cfg)$/i).filter((path) => {
    try {
      const words = own.includes(path) ? [] : [...tokenise(sources.read(path).text)].map(({ text }) => text);
      // A module that defines the name itself means its own.
      return words.includes(name) && !definesName(words, name);
    } catch {
      // A file that cannot be read is no model that could use it.
      return false;
    }
  });
}

function definesName(words: string[], name: string): boolean {
  const after = words.slice(words.indexOf(name) + 1).join(' ');
  return /^(\( [\w, ]+\) )?==( |$)/.test(after);
}
