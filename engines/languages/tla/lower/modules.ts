/** Lowers modules: their declarations and definitions, EXTENDS and INSTANCE. Every name is checked, used or not. */
import { Builder, SpecificationTables } from '../../../core/ir/builder.js';
import type { Expression, Named } from '../../../core/ir/specification.js';
import { conjunctsIn, declaresPredicate } from '../shapes.js';
import { fieldOf, nameOf, type Node } from '../syntax.js';
import { fieldsOf } from '../terms.js';
import { ExpressionLowering, operandsOf } from './expressions.js';
import {
  declared,
  NO_INSTANCE,
  Scope,
  symbolic,
  type InstanceFacts,
  type Meaning,
  type NamedInstance,
  type Operator,
} from './meanings.js';
import { NATIVE } from './operators.js';
import type { ModuleSources } from './sources.js';

/** What others get of a module. Only EXTENDS passes on its constants and variables. */
export interface Exports {
  scope: Scope;
  definitions: Map<string, Meaning>;
  parameters: Map<string, Meaning>;
}

/** One use of a module and of all that it extends: the root's, or that of an INSTANCE. */
export interface Instantiation {
  /** What a constant or a variable stands for. */
  parameter: (name: string, arities: number[], declaration: Node, scope: Scope) => Operator;
  symbols: number[] | undefined;
  instance: InstanceFacts;
  modules: Map<Node, Exports>;
}

export class ModuleLowering {
  readonly tables = new SpecificationTables();
  readonly expressions: ExpressionLowering;
  /** An inner one is of an instance in a LET or with parameters, and counts only if one of these symbols is used. */
  readonly assumptions: (Named<Expression> & { isInner: boolean; symbols: number[] })[] = [];
  /** Each use of each module, those that others import first. */
  readonly uses: { name: string; scope: Scope }[] = [];
  /** A module with no parameter is the same for everyone. */
  private readonly shared: Instantiation;
  private readonly open = new Set<Node>();

  constructor(
    private readonly sources: ModuleSources,
    /** The names that the configuration replaces. */
    private readonly replaced: ReadonlySet<string>,
  ) {
    this.expressions = new ExpressionLowering(this.tables, (unit, scope) => this.define(unit, scope));
    this.shared = { parameter: () => symbolic(-1), symbols: undefined, instance: NO_INSTANCE, modules: new Map() };
  }

  root(parameter: Instantiation['parameter']): Exports {
    const { root } = this.sources;
    return this.module(root.tree, new Scope(root, undefined, NO_INSTANCE), {
      ...this.shared,
      parameter,
      modules: new Map(),
    });
  }

  private imported(reference: Node, user: Scope, given: Instantiation): Exports {
    const nested = user.get(reference.text);
    if (nested?.kind === 'module') {
      const { node, scope } = nested.origin;
      return (
        given.modules.get(node) ??
        this.module(node, new Scope(scope.source, given.symbols, given.instance, scope), given)
      );
    }
    const source = this.sources.named(reference, user);
    if (this.open.has(source.tree)) throw user.fault(reference, `the module ${reference.text} imports itself`);
    const scope = new Scope(source, undefined, NO_INSTANCE);
    const use = this.hasParameters(source.tree, scope, new Set()) ? given : this.shared;
    const natives = source.isOwn ? NATIVE[reference.text] : undefined;
    return (
      use.modules.get(source.tree) ??
      this.module(source.tree, new Scope(source, use.symbols, use.instance), use, natives)
    );
  }

  private hasParameters(tree: Node, scope: Scope, seen: Set<Node>): boolean {
    if (seen.has(tree)) return false;
    seen.add(tree);
    return tree.children.some(({ type, children }) => {
      if (type !== 'extends') return type === 'constant_declaration' || type === 'variable_declaration';
      return children
        .map((name) => this.sources.named(name, scope))
        .some((each) => this.hasParameters(each.tree, new Scope(each, undefined, NO_INSTANCE), seen));
    });
  }

  private module(tree: Node, scope: Scope, use: Instantiation, natives: Record<string, Operator> = {}): Exports {
    const exports: Exports = { scope, definitions: new Map(), parameters: new Map() };
    this.open.add(tree);
    for (const [name, operator] of Object.entries(natives)) {
      const meaning = this.replaced.has(name) ? this.replaceable(name, operator) : operator;
      scope.names.set(name, meaning);
      exports.definitions.set(name, meaning);
    }
    for (const unit of tree.children) {
      if (unit.type === 'extends') {
        for (const reference of unit.children) {
          const extended = this.imported(reference, scope, use);
          for (const kind of ['definitions', 'parameters'] as const)
            for (const name of this.merge(extended[kind], scope, reference))
              exports[kind].set(name, scope.get(name) as Meaning);
        }
      } else if (unit.type === 'constant_declaration' || unit.type === 'variable_declaration') {
        for (const declaration of unit.children) {
          const { name, arities } = declared(declaration);
          const meaning = {
            ...use.parameter(name, arities, { ...declaration, field: unit.type }, scope),
            isDeclared: true,
          };
          scope.declare(name, meaning, declaration);
          exports.parameters.set(name, meaning);
        }
      } else if (unit.type === 'local_definition') {
        for (const inner of unit.children) this.define(inner, scope);
      } else {
        for (const name of this.define(unit, scope)) exports.definitions.set(name, scope.get(name) as Meaning);
      }
    }
    this.expressions.assertNoneAwaited(scope);
    this.open.delete(tree);
    use.modules.set(tree, exports);
    this.uses.push({ name: fieldOf(tree, 'name')?.text ?? '', scope });
    return exports;
  }

  /** Gives the names that the unit defines. */
  private define(unit: Node, scope: Scope): string[] {
    const nameNode = fieldOf(unit, 'name');
    switch (unit.type) {
      case 'operator_definition':
      case 'function_definition':
        return [this.expressions.definition(unit, scope)];
      case 'recursive_declaration':
        for (const declaration of unit.children) {
          const { name, arities } = declared(declaration);
          const origin = { node: declaration, scope };
          scope.declare(
            name,
            { ...symbolic(this.expressions.symbolIn(scope, name), arities), origin, isAwaited: true },
            declaration,
          );
        }
        return [];
      case 'instance':
        return this.merge(this.instance(unit, scope, scope.instance.prefix), scope, unit);
      case 'module_definition':
        scope.declare(nameNode?.text ?? '', this.namedInstance(unit, scope), nameNode ?? unit);
        return [nameNode?.text ?? ''];
      case 'module':
        scope.declare(
          nameNode?.text ?? '',
          { kind: 'module', origin: { node: unit, scope: scope.copy() } },
          nameNode ?? unit,
        );
        return [nameNode?.text ?? ''];
      case 'assumption':
      case 'theorem':
        return this.statement(unit, scope);
      default:
        return [];
    }
  }

  private statement(unit: Node, scope: Scope): string[] {
    const [nameNode, node] = [fieldOf(unit, 'name'), fieldOf(unit, 'statement') ?? unit.children.at(-1) ?? unit];
    const home = nameNode ? scope.copy() : scope;
    // An axiom states what no tool can check.
    if (unit.type === 'assumption' && !unit.text.startsWith('AXIOM')) {
      const title = nameNode ? `the assumption ${nameNode.text}` : 'an assumption';
      const parts = scope.instance === NO_INSTANCE ? [] : conjunctsIn(node);
      const checkable = parts.filter((part) => !declaresPredicate(part));
      const whole = this.expressions.lower(node, scope);
      const body =
        checkable.length === parts.length
          ? whole
          : new Builder(whole.site).and(...checkable.map((part) => this.expressions.lower(part, scope)));
      this.assumptions.push({
        name: `${title} of ${scope.source.module.stem}`,
        body,
        isInner: Boolean(scope.symbols),
        symbols: scope.symbols ?? [],
      });
    }
    if (!nameNode) return [];
    // Like its proof, a theorem is read only if something uses it.
    const apply: Operator['apply'] = () => this.expressions.lower(node, home);
    scope.declare(
      nameNode.text,
      { kind: 'operator', arities: [], apply, origin: { node: unit, scope: home } },
      nameNode,
    );
    return [nameNode.text];
  }

  private namedInstance(unit: Node, scope: Scope): NamedInstance {
    const parameters = fieldsOf(unit, 'parameter');
    const inner: number[] = [];
    const home = parameters.length > 0 ? scope.child(inner) : scope;
    const { params, arities } = this.expressions.parameters(parameters, home);
    const prefix = `${scope.instance.prefix}${fieldOf(unit, 'name')?.text ?? ''}!`;
    const members = this.instance(fieldOf(unit, 'definition') ?? unit, home, prefix);
    return { kind: 'instance', params, arities, members, inner, origin: { node: unit } };
  }

  private instance(unit: Node, scope: Scope, prefix: string): Map<string, Meaning> {
    const [reference = unit, ...substitutions] = unit.children;
    const given = new Map(
      substitutions.map(operandsOf).map(([target = unit, value = unit]) => [nameOf(target), { target, value }]),
    );
    if (given.size < substitutions.length) throw scope.fault(unit, 'a parameter is given two substitutions');
    const instance: InstanceFacts = { prefix, variables: [] };
    const substitute = (name: string, arities: number[]): Operator => {
      const { value } = given.get(name) ?? {};
      given.delete(name);
      const same = scope.get(value?.type === 'identifier_ref' ? value.text : value ? '' : name);
      if (same?.kind === 'operator' && same.arities.length === arities.length) return { ...same, origin: undefined };
      if (!value) throw scope.fault(reference, `the instance of ${reference.text} needs a substitution for ${name}`);
      const body = this.expressions.argument(value, arities.length, scope);
      return symbolic(this.expressions.symbolIn(scope, name, body), arities);
    };
    const parameter: Instantiation['parameter'] = (name, arities, declaration) => {
      const meaning = substitute(name, arities);
      if (declaration.field !== 'variable_declaration') return meaning;
      const symbol = this.expressions.symbolIn(scope, name, meaning.apply(this.expressions.at(unit, scope), []));
      instance.variables.push(symbol);
      return symbolic(symbol);
    };
    const { definitions } = this.imported(reference, scope, {
      parameter,
      symbols: scope.symbols,
      instance,
      modules: new Map(),
    });
    const [unknown] = given.values();
    if (unknown)
      throw scope.fault(unknown.target, `${reference.text} has no constant or variable ${unknown.target.text}`);
    return definitions;
  }

  /** As TLC's parser does, it lets the first of two like definitions stand. Gives the names. */
  private merge(imported: ReadonlyMap<string, Meaning>, scope: Scope, reference: Node): string[] {
    for (const [name, meaning] of imported) {
      const known = scope.get(name);
      if (!known) scope.names.set(name, meaning);
      else if (shapeOf(known) !== shapeOf(meaning))
        throw scope.fault(reference, `the imported ${name} clashes with another ${name}`);
    }
    return [...imported.keys()];
  }

  private replaceable(name: string, { arities, apply }: Operator): Operator {
    const write = this.tables.at(undefined);
    const params = arities.map(() => this.tables.symbol({ name: '_' }));
    const body = apply(
      write,
      params.map((param) => write.name(param)),
    );
    return symbolic(
      this.tables.symbol({ name, body: params.length > 0 ? { kind: 'lambda', params, body, site: write.site } : body }),
      arities,
    );
  }
}

function shapeOf(meaning: Meaning): string {
  return meaning.kind === 'module' ? 'module' : `${meaning.kind} ${meaning.arities.length} ${'isDeclared' in meaning}`;
}
