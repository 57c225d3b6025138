/**
 * What each top-level name of a module means, from the modules as written. An import shares a module with everyone else
 * who imports it. An instance has its own copy of its module and of all that this imports, variables included.
 */
import type { QuintDef, QuintEx, QuintModule } from './library.js';

type InstanceDeclaration = Extract<QuintModule['declarations'][number], { kind: 'instance' }>;

/** One definition, in one instance. */
export interface Member {
  definition: QuintDef;
  home: Namespace;
}

/** The value that an instance gives a constant, and the module in which that is written. */
export interface Override {
  id: bigint;
  expr: QuintEx;
  home: Namespace;
}

/** One module, in one instance. */
export class Namespace {
  /** All that the module can name. */
  readonly members = new Map<string, Member>();
  /** What an import of the module gives. */
  private readonly exported = new Map<string, Member>();
  /** What its imports and instances are called, for a later `export`. */
  private readonly aliases = new Map<string, Namespace>();

  constructor(
    readonly module: QuintModule,
    readonly instance: Instance,
  ) {
    for (const declaration of module.declarations) {
      if (declaration.kind !== 'instance') continue;
      const { protoName, qualifiedName } = declaration;
      this.aliases.set(qualifiedName ?? protoName, instance.instantiate(declaration, this));
    }
    for (const declaration of module.declarations) {
      if (declaration.kind === 'import' && declaration.qualifiedName) {
        this.aliases.set(declaration.qualifiedName, this.moduleCalled(declaration.protoName));
      }
    }
    for (const declaration of module.declarations) {
      if ('protoName' in declaration) this.take(declaration);
    }
    for (const definition of module.declarations) {
      if ('protoName' in definition || definition.kind === 'typedef') continue;
      const member = { definition, home: this };
      this.members.set(definition.name, member);
      this.exported.set(definition.name, member);
    }
  }

  private take(declaration: Extract<QuintModule['declarations'][number], { protoName: string }>): void {
    const { kind, protoName, qualifiedName } = declaration;
    const wanted = kind === 'instance' ? (qualifiedName ? undefined : '*') : declaration.defName;
    const prefix = wanted ? '' : `${qualifiedName ?? protoName}::`;
    const source = this.moduleCalled(kind === 'export' ? protoName : (qualifiedName ?? protoName));
    for (const [name, member] of source.exported) {
      if (wanted && wanted !== '*' && wanted !== name) continue;
      this.members.set(prefix + name, member);
      // An instance may set the constants of the modules that its own module imports.
      if (kind === 'export' || member.definition.kind === 'const') this.exported.set(prefix + name, member);
    }
  }

  private moduleCalled(name: string): Namespace {
    return this.aliases.get(name) ?? this.instance.namespaceOf(name);
  }

  /** Quint lets one module import what another has given a name with `as`. */
  aliased(name: string): Namespace | undefined {
    return this.aliases.get(name);
  }
}

/** The main module with its imports, or one `import M(...)`. */
export class Instance {
  readonly root: Namespace;
  private readonly namespaces = new Map<string, Namespace>();
  private readonly overrides = new Map<bigint, Override>();
  private readonly children: Instance[] = [];

  /** `prefix` is what Quint puts before the names of its variables in a trace. */
  constructor(
    private readonly modules: QuintModule[],
    rootName: string,
    readonly prefix = '',
    /** The module whose `import M(...)` this is. */
    readonly madeIn?: Namespace,
  ) {
    this.root = this.namespaceOf(rootName);
  }

  namespaceOf(name: string): Namespace {
    const known = this.namespaces.get(name);
    if (known) return known;
    const module = this.modules.find((each) => each.name === name);
    const namespace = module ? new Namespace(module, this) : this.aliasedElsewhere(name);
    this.namespaces.set(name, namespace);
    return namespace;
  }

  instantiate({ protoName, qualifiedName, overrides }: InstanceDeclaration, home: Namespace): Namespace {
    const prefix = `${this.prefix}${home.module.name}::${qualifiedName ?? protoName}::`;
    const child = new Instance(this.modules, protoName, prefix, home);
    for (const [{ id, name }, expr] of overrides) {
      const constant = child.root.members.get(name);
      if (constant) child.overrides.set(constant.definition.id, { id, expr, home });
    }
    this.children.push(child);
    return child.root;
  }

  /** Where this instance leaves a constant unset, Quint's evaluator takes the value that another has given it. */
  valueOf(constant: bigint): Override | undefined {
    const own = this.overrides.get(constant);
    if (own ?? this.madeIn) return own ?? this.madeIn?.instance.valueOf(constant);
    const [only, ...others] = this.withDescendants().flatMap(({ overrides }) => overrides.get(constant) ?? []);
    return others.length === 0 ? only : undefined;
  }

  private withDescendants(): Instance[] {
    return [this, ...this.children.flatMap((child) => child.withDescendants())];
  }

  private aliasedElsewhere(alias: string): Namespace {
    const declares = ({ declarations }: QuintModule): boolean =>
      declarations.some((each) => 'protoName' in each && each.kind !== 'export' && each.qualifiedName === alias);
    const module = this.modules.find(declares);
    const found = module && this.namespaceOf(module.name).aliased(alias);
    if (!found) throw new Error(`no module is called ${alias}`);
    return found;
  }
}
