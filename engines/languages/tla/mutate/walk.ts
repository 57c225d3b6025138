/** Walks a model from its behaviour down, and gathers the changes that suit what each expression does there. */
import { ASSERTIONS } from '../../../mutation.js';
import { namesIn } from '../config.js';
import { alternativesOf, fairActionsOf } from '../fairness.js';
import { calledBy, isAction, namesUsed } from '../meanings.js';
import type { TlaModel, Module } from '../model.js';
import { branchesOf, junctionOf, operatorOf } from '../shapes.js';
import { fieldOf, type Node } from '../syntax.js';
import { extended, meaningOf, scopeOf, type Scope, type ScopedNode } from '../terms.js';
import { dropped, isProtective, misspelt, narrowed, negated, valueChanges, type Change } from './expressions.js';
import { replaced } from '../layout.js';
import { bodiesUsedBy, referredTo } from './references.js';
import { definesSize, isConfigured, usesOf } from './sizes.js';
import { fairnessChanges, findingsIn } from './statements.js';
import { BEHAVIOURS, STEPS } from './untranslated.js';

/** `behaviour` is a specification or an initial predicate. A `guard` is a condition of an action. A `choice` is a set
 * to pick from, and what is `stored` ends up in a variable. */
type Role = 'behaviour' | 'action' | 'guard' | 'value' | 'choice' | 'stored';

interface Site extends ScopedNode {
  role: Role;
  parent?: Node;
  /** For a guard: the text that is evaluated only where it holds. */
  rest?: string;
}

const NOT_MODEL = /^(Assert|Print|PrintT|TLCSet|TLCGet)$/;
const CHECKS = ['INVARIANT', 'PROPERTY', 'CONSTRAINT', 'ACTION_CONSTRAINT', 'VIEW', 'SYMMETRY'] as const;
const TEST = /^(eq|neq|in|notin|subseteq|quantifier_bound)$/;
const SUM = /^(eq|plus|minus|mul|except_update|pcal_assign)$/;
const WRAPPER = /^(parentheses|label|let_in)$/;

export interface Changes {
  byModule: Map<Module, Change[]>;
  /** By property, the definitions that it uses. The model's actions are left out: a property may well be about them. */
  helpers: Map<string, ScopedNode[]>;
}

export function changesIn(model: TlaModel): Changes {
  const walk = new Walk(model);
  return { byModule: walk.run(), helpers: walk.helpersOfProperties() };
}

class Walk {
  private readonly changes = new Map<Module, Change[]>();
  private readonly waiting: Site[] = [];
  private readonly seen = new Map<Node, Set<Role>>();
  /** By a named number, its uses in what a step stores. */
  private readonly terms = new Map<Node, Set<Node>>();
  private readonly strings = new Set<string>();
  private readonly assertions: ScopedNode[] = [];
  private readonly barred: Set<Node>;
  private readonly fair: ScopedNode[];

  constructor(private readonly model: TlaModel) {
    this.barred = new Set(CHECKS.flatMap((section) => this.bodiesIn(section)).map(({ node }) => node));
    this.fair = fairActionsOf(model);
  }

  run(): Map<Module, Change[]> {
    for (const section of ['SPECIFICATION', 'INIT', 'NEXT'] as const) {
      const role = section === 'NEXT' ? 'action' : 'behaviour';
      this.waiting.push(...this.bodiesIn(section).map((term) => ({ ...term, role }) as const));
    }
    for (const site of this.waiting) {
      const roles = this.seen.get(site.node) ?? new Set();
      if (roles.has(site.role) || this.barred.has(site.node)) continue;
      this.seen.set(site.node, roles.add(site.role));
      this.visit(site);
    }
    return this.changes;
  }

  /** After `run`. */
  helpersOfProperties(): Map<string, ScopedNode[]> {
    const { model, seen } = this;
    const isStep = (body: Node): boolean =>
      (['action', 'behaviour'] as const).some((role) => seen.get(body)?.has(role));
    const names = [...namesIn(model.config, 'INVARIANT'), ...namesIn(model.config, 'PROPERTY')];
    const roots = new Map(names.map((name) => [name, this.bodyOf(name)])).set(ASSERTIONS, this.assertions);
    return new Map([...roots].map(([name, bodies]) => [name, bodiesUsedBy(model, bodies, isStep)]));
  }

  private bodiesIn(section: Parameters<typeof namesIn>[1]): ScopedNode[] {
    return namesIn(this.model.config, section).flatMap((name) => this.bodyOf(name));
  }

  private bodyOf(name: string): ScopedNode[] {
    const { config, modules, root } = this.model;
    const substitute = config.constants.find((each) => each.name === name)?.value.text;
    return [meaningOf(substitute ?? name, scopeOf(modules, root)) ?? []].flat();
  }

  private visit(site: Site): void {
    const { node, scope, role } = site;
    if (node.type === STEPS || node.type === BEHAVIOURS) return this.algorithm(site);
    const name = calledBy(node);
    if (name === 'Assert') this.assertions.push(site);
    if (NOT_MODEL.test(name ?? '') || isConfigured(this.model, node)) return;
    if (role === 'action' && !isAction(this.model, site)) return this.queue(site, [node], 'guard');

    const inner = referredTo(this.model, site);
    if (inner && name && definesSize(this.model, inner) && !this.isLastTerm(site, inner)) return;
    // An argument is a value where it is written, whatever the operator does with it.
    const isArgument = name !== undefined && scope.bindings.get(name) === inner;
    if (inner) this.waiting.push({ ...inner, role: isArgument && role === 'guard' ? 'value' : role, rest: site.rest });
    if (WRAPPER.test(node.type)) return;
    if (inner ?? name) return this.queue(site, node.type === 'bound_op' ? node.children.slice(1) : [], 'value');
    if (role === 'behaviour') this.behaviour(site);
    else if (role === 'action') this.action(site);
    else if (role === 'guard' && operatorOf(node) === 'land') this.conjunction(site);
    else this.value(site);
  }

  /** Whether every use of this named number has now been met as a term of what a step stores. Such a one bounds nothing. */
  private isLastTerm({ node, role, parent }: Site, number: ScopedNode): boolean {
    if (number.node.type !== 'nat_number' || role !== 'stored' || !parent || !SUM.test(operatorOf(parent)))
      return false;
    const terms = this.terms.get(number.node) ?? new Set();
    this.terms.set(number.node, terms.add(node));
    return terms.size === usesOf(this.model, node.text);
  }

  private behaviour(site: Site): void {
    const { node, scope } = site;
    const operator = operatorOf(node);
    if (operator === 'fairness') this.add(scope, [{ rule: 'remove-fairness', edits: [replaced(node, 'TRUE')] }]);
    else if (operator.startsWith('step_expr')) this.queue(site, node.children.slice(0, 1), 'action');
    else if (operator === 'land' || operator === 'lor') this.queue(site, junctionOf(node).operands, 'behaviour');
    else if (operator === 'always') this.queue(site, node.children.slice(1), 'behaviour');
    else if (branchesOf(node).length > 0) this.queue(site, branchesOf(node), 'behaviour');
    else if (!namesUsed(this.model, site).has('(eventually)')) this.value(site);
  }

  private action(site: Site): void {
    const { node, scope } = site;
    const operator = operatorOf(node);
    const [target, , value] = node.children;
    if (operator === 'land') return this.conjunction(site);
    if (operator === 'unchanged') return;
    if (operator === 'lor') {
      const { operands } = junctionOf(node);
      const removable = operands.length > 1 ? operands.filter(({ type }) => type !== 'boolean') : [];
      for (const each of removable) this.remove({ node: each, scope });
      return this.queue(site, operands, 'action');
    }
    if (/^(eq|in)$/.test(operator) && target && value && operatorOf(target) === 'prime') {
      const variable = fieldOf(target, 'lhs');
      if (variable?.type === 'identifier_ref' && value.text !== variable.text)
        this.add(scope, [{ rule: 'leave-unchanged', edits: [replaced(node, `UNCHANGED ${variable.text}`)] }]);
      return this.queue(site, [value], operator === 'in' ? 'choice' : 'stored');
    }
    const branches = branchesOf(node);
    if (branches.length === 0) return this.value(site);
    this.queue(
      site,
      branches.filter(({ type }) => type !== 'boolean'),
      'action',
    );
    // Some arm of a CASE must apply.
    if (node.type !== 'case') this.value(site, branches);
  }

  /** A fair action is disabled where it is defined, or its fairness would demand a step that no behaviour has. */
  private remove(action: ScopedNode): void {
    const within = alternativesOf(this.model, action);
    const fair = this.fair.filter(({ node }) => within.has(node));
    for (const { node, scope } of fair.length > 0 ? fair : [action]) {
      // The label stays, as another definition may select the branch by it.
      const body = (node.type === 'label' && node.children.at(-1)) || node;
      this.add(scope, [{ rule: 'remove-action', edits: [replaced(body, 'FALSE')] }]);
    }
  }

  private conjunction(site: Site): void {
    const { operands } = junctionOf(site.node);
    if (site.role === 'guard') this.add(site.scope, valueChanges(site.node, undefined, undefined));
    for (const [index, node] of operands.entries()) {
      const rest = [...operands.slice(index + 1).map(({ text }) => text), site.rest ?? ''].join('\n');
      const part = { node, scope: site.scope, rest };
      if (site.role === 'action' && isAction(this.model, part)) this.waiting.push({ ...part, role: 'action' });
      else this.guard(part);
    }
  }

  private guard(site: Omit<Site, 'role'>): void {
    const { node, scope, rest = '' } = site;
    if (calledBy(node) === 'Assert') this.assertions.push(site);
    if (node.type === 'boolean' || NOT_MODEL.test(calledBy(node) ?? '') || isProtective(node, rest)) return;
    if (operatorOf(node) !== 'land') this.add(scope, [...dropped(node), ...negated(node)]);
    this.waiting.push({ ...site, role: 'guard' });
  }

  private value(site: Site, without: Node[] = []): void {
    const { node, scope, role, parent } = site;
    const operator = operatorOf(node);
    const [first] = node.children;
    if (operator === 'dots_2') return this.add(scope, role === 'choice' ? narrowed(node) : []);
    if (operator === 'enabled' || operator === 'except_update_specifier') return;
    // Once for each string: this is the slip that a type invariant is there to catch.
    if (operator === 'string' && role === 'stored' && !this.strings.has(node.text)) {
      this.strings.add(node.text);
      this.add(scope, misspelt(node));
    }
    const isJunction = operator === 'land' || operator === 'lor';
    if (!isJunction || !isAction(this.model, site)) this.add(scope, valueChanges(node, parent, minusOneIn(scope)));
    if (operator === 'if_then_else' && first) {
      if (isProtective(first, node.text.slice(first.end - node.start))) without = [...without, first];
      else this.add(scope, negated(first));
    }

    // Another index or domain would only lead outside the function.
    const parts = /^(function_evaluation|record_value|case_arm)$/.test(operator)
      ? node.children.slice(...(operator === 'case_arm' ? [-1] : [0, 1]))
      : isJunction
        ? junctionOf(node).operands
        : node.children.filter(({ type }) => operator !== 'function_literal' || type !== 'quantifier_bound');
    const isChoice = operator === 'quantifier_bound' && parent?.type === 'bounded_quantification';
    this.queue(
      site,
      parts.filter((part) => !without.includes(part)),
      isChoice ? 'choice' : role === 'stored' && !TEST.test(operator) ? 'stored' : 'value',
    );
  }

  private algorithm({ node, scope }: Site): void {
    const { pluscal } = scope.module;
    if (!pluscal?.algorithm) return;
    if (node.type === BEHAVIOURS) this.add(scope, fairnessChanges(pluscal.algorithm));
    if (this.seen.has(pluscal.algorithm)) return;
    this.seen.set(pluscal.algorithm, new Set());
    let label = 'Split';
    while (this.model.modules.some(({ file }) => file.text.includes(label))) label += '_';
    const { changes, expressions } = findingsIn(pluscal.algorithm, label);
    this.add(scope, changes);
    for (const each of expressions) {
      if (each.role === 'guard') this.guard({ ...each, scope });
      else this.waiting.push({ ...each, scope });
    }
  }

  private queue({ node: parent, scope }: Site, nodes: Node[], role: Role): void {
    this.waiting.push(...nodes.map((node) => ({ node, scope, role, parent })));
  }

  private add({ module }: Scope, changes: Change[]): void {
    if (changes.length > 0) this.changes.set(module, [...(this.changes.get(module) ?? []), ...changes]);
  }
}

function minusOneIn({ modules, module }: Scope): string | undefined {
  const imports = extended(modules, module).flatMap((each) => each.imports);
  return imports.includes('Integers') ? '(-1)' : imports.includes('Naturals') ? '(0 - 1)' : undefined;
}
