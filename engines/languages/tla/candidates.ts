/** The conditions of a model that its configuration does not name. */
import { candidatesNote } from '../../kit/mistakes.js';
import { UNFIT, type Condition } from '../../language.js';
import { namesIn } from './config.js';
import { TEMPORAL } from './formula.js';
import type { TlaModel } from './model.js';
import type { Named } from './outline.js';
import { reach } from './reach.js';
import { branchesOf, operatorOf } from './shapes.js';
import { fieldOf, nameOf, type Node } from './syntax.js';
import { extended, fieldsOf } from './terms.js';

const BOOLEAN_OPERATOR =
  /^(land|lor|lnot|implies|iff|equiv|forall|exists|eq|neq|lt|gt|leq|geq|in|notin|subseteq|boolean|enabled|always|eventually|leads_to)$/;

/** Undefined where the configuration names a property. */
export function propertyAdvice(model: TlaModel): string | undefined {
  const { config } = model;
  if (namesIn(config, 'INVARIANT').length + namesIn(config, 'PROPERTY').length > 0) return undefined;
  const candidates = conditionsIn(model).filter(({ unfit }) => unfit === undefined || unfit === UNFIT.guard);
  const first = candidates.find(({ isTemporal }) => !isTemporal) ?? candidates[0];
  const line = `Add a line such as "${first?.isTemporal ? 'PROPERTY' : 'INVARIANT'} ${first?.name ?? 'TypeOK'}" to ${config.file.path}.`;
  return first ? `${candidatesNote(candidates.map(({ name }) => name))}\n${line}` : line;
}

export function conditionsIn(model: TlaModel): Condition[] {
  const { config } = model;
  const modules = extended(model.modules, model.root);
  const definitions = modules.flatMap((module) => module.definitions);
  const variables = modules.flatMap((module) => module.variables.map(({ name }) => name));
  const behaviour = (['INIT', 'NEXT', 'SPECIFICATION'] as const).flatMap((section) => namesIn(config, section));
  // The conjuncts of a specification are the model itself. A guard that an action uses may be an invariant too.
  const parts = new Set([...namesIn(config), ...behaviour.flatMap((name) => conjunctNames(bodyOf(name, definitions)))]);
  const inModel = reach(modules, behaviour).names;
  const properties = [...namesIn(config, 'INVARIANT'), ...namesIn(config, 'PROPERTY')].map((name) => ({
    name,
    uses: reach(modules, [name]).names,
  }));
  return definitions.flatMap(({ name, node }) => {
    if (node.type !== 'operator_definition' || parts.has(name)) return [];
    if (!isBoolean(bodyOf(name, definitions), definitions)) return [];
    const { names } = reach(modules, [name]);
    const isTemporal = TEMPORAL.some((symbol) => names.has(symbol));
    const isAction = !isTemporal && (names.has('(prime)') || names.has('(unchanged)')) && !names.has('(enabled)');
    const isBehaviour =
      names.has('(fairness)') || [...parts].some((part) => isTemporal && /^(Next|Init)/.test(part) && names.has(part));
    if (isAction || isBehaviour || !variables.some((variable) => names.has(variable))) return [];
    const usedBy = properties.filter(({ uses }) => uses.has(name)).map((each) => each.name);
    const asGuard = inModel.has(name) ? UNFIT.guard : undefined;
    return { name, isTemporal, usedBy, unfit: fieldsOf(node, 'parameter').length > 0 ? UNFIT.parameters : asGuard };
  });
}

function bodyOf(wanted: string, definitions: Named[]): Node | undefined {
  const found = definitions.find(({ name }) => name === wanted);
  return found && fieldOf(found.node, 'definition');
}

function conjunctNames(node: Node | undefined): string[] {
  if (node?.type === 'identifier_ref') return [node.text];
  return node?.children.flatMap(conjunctNames) ?? [];
}

/** TLA+ has no types, so this goes by the outermost operator. `seen` ends a recursion. */
function isBoolean(node: Node | undefined, definitions: Named[], seen: string[] = []): boolean {
  if (!node) return false;
  if (BOOLEAN_OPERATOR.test(operatorOf(node))) return true;
  if (/^(identifier_ref|bound_op)$/.test(node.type)) {
    const name = nameOf(fieldOf(node, 'name') ?? node);
    return !seen.includes(name) && isBoolean(bodyOf(name, definitions), definitions, [...seen, name]);
  }
  const parts = /^(parentheses|let_in)$/.test(node.type) ? node.children.slice(-1) : branchesOf(node);
  return parts.some((part) => isBoolean(part, definitions, seen));
}
