/** Has Quint parse, check and flatten a spec that is held in memory. */
import { basename, extname } from 'node:path';
import type { IdGenerator } from '@informalsystems/quint/dist/src/idGenerator.js';
import type { Excerpt } from '../../core/ir/builder.js';
import { Refusal, type SourceLocation } from '../../evidence.js';
import type { SourceFile } from '../../kit/source.js';
import { isSoundAlias, parseAlias } from './alias.js';
import { packed, unpacked, type Analysis, type AnalysisCache } from './analysis.js';
import { Excerpts } from './excerpts.js';
import type { LookupTable, QuintDef, QuintLibrary, QuintModule } from './library.js';
import { assertShallow, refuse, refuseSyntax } from './mistakes/index.js';
import { parseFiles, parseMutant, spanIn, type Span } from './reparse.js';
import { rememberSignatures } from './signatures.js';
import { unflattened } from './unflattened.js';

/** The main module with all that it uses of others, and no import or instance left. */
export interface FlatModule {
  declarations: QuintDef[];
  /** The id of each use of a name, to its definition. */
  table: LookupTable;
}

/** The source that added declarations are said to come from. */
const ADDED = '<arguments>';

export class ParsedSpec {
  readonly main: QuintModule;
  private readonly parsed: Analysis;
  private readonly ids: IdGenerator;
  private readonly excerpts: Excerpts;

  /** The spec is the first of the files. Throws a Refusal if Quint rejects it. */
  constructor(
    readonly quint: QuintLibrary,
    readonly files: SourceFile[],
    main?: string,
    /** Files that have passed, and of which these are a mutant. It has their types, so the slow analysis is left out. */
    readonly original?: SourceFile[],
    cache?: AnalysisCache,
  ) {
    const kept = cache?.kept === undefined ? undefined : unpacked(cache.kept);
    [this.parsed, this.ids] = kept ? [kept, quint('./idGenerator').newIdGenerator(kept.lastId)] : this.analyse();
    if (!kept) cache?.keep(packed(this.parsed));
    this.excerpts = new Excerpts(files);

    const [{ path }] = files as [SourceFile];
    const { own } = this.parsed;
    const name = main ?? (own.length === 1 ? own[0] : basename(path, extname(path)));
    const found = this.parsed.modules.find((module) => module.name === name);
    if (!found) {
      throw new Refusal('bad-usage', `${path} has no module ${String(name)}`, {
        advice: `Name one with --main: ${own.join(', ')}.`,
      });
    }
    this.main = found;
  }

  get modules(): QuintModule[] {
    return this.parsed.modules;
  }

  get table(): LookupTable {
    return this.parsed.table;
  }

  /** The main module, and those that it imports or instantiates, directly or not. */
  get inUse(): QuintModule[] {
    const used = new Set([this.main]);
    for (const { declarations } of used) {
      const names = declarations.flatMap((each) => ('protoName' in each ? each.protoName : []));
      for (const module of this.modules) if (names.includes(module.name)) used.add(module);
    }
    return [...used];
  }

  /** The definitions that the main module can name, by those names. */
  visible(): [name: string, definition: QuintDef][] {
    const byName = this.parsed.scopes.get(this.main.name) ?? [];
    return [...byName].flatMap(([name, [found]]) => (found && found.kind !== 'param' ? [[name, found] as const] : []));
  }

  /** Adds declarations, such as `val q::inv = a and b`, to the main module. Throws a Refusal if Quint rejects one. */
  declare(texts: string[]): void {
    const { parsed, quint, ids } = this;
    const { modules, sourceMap, inferred } = parsed;
    const areAliases = texts.every((text) => isSoundAlias(text, this.main.name, parsed, Boolean(this.original)));
    const added = texts.flatMap((text) => {
      const declarations = areAliases ? parseAlias(text, ADDED, ids, sourceMap) : this.parseDeclaration(text);
      this.excerpts.add(text, ids.nextId());
      return declarations;
    });
    this.main.declarations.push(...added);
    const { table, resolver, errors } = quint('./names/resolver').resolveNames(modules);
    Object.assign(parsed, { table, scopes: resolver.collector.definitionsByModule });
    const rejected = { quint, files: this.files, modules, table, sourceMap };
    refuse(rejected, errors, 'bad-usage');
    if (this.original ?? areAliases) return;
    rememberSignatures(quint);
    refuse(rejected, quint('./quintAnalyzer').analyzeInc(inferred, table, added)[0], 'bad-usage');
  }

  flatten(): FlatModule {
    const { modules, table, sourceMap, inferred } = this.parsed;
    const { flattenModules } = this.quint('./flattening/fullFlattener');
    try {
      const { flattenedModules, flattenedTable } = flattenModules(modules, table, this.ids, sourceMap, inferred);
      const main = flattenedModules.find(({ name }) => name === this.main.name);
      return { declarations: main?.declarations ?? [], table: flattenedTable };
    } catch (error) {
      const { reason, message, ...details } = unflattened(`the modules of ${this.main.name}`, String(error));
      throw new Refusal(reason, message, details);
    }
  }

  isBoolean(id: bigint): boolean {
    return this.parsed.inferred.types.get(id)?.type.kind === 'bool';
  }

  locate(id: bigint | undefined): SourceLocation | undefined {
    return locationIn(this.parsed.sourceMap, id);
  }

  spanOf(id: bigint): Span | undefined {
    return spanIn(this.parsed.sourceMap, this.files, id);
  }

  /** A mutant has none, since only a part of it was parsed. */
  excerptOf(id: bigint): Excerpt | undefined {
    const place = this.original ? undefined : this.parsed.sourceMap.get(id);
    return place && this.excerpts.of(place, place.source === ADDED ? id : undefined);
  }

  private analyse(): [Analysis, IdGenerator] {
    const { quint, files, original } = this;
    const parser = quint('./parsing/quintParserFrontend');
    const { ids, own, ...trees } = original ? parseMutant(quint, files, original) : parseFiles(quint, files);
    refuseSyntax({ ...trees, quint, files, table: new Map() }, trees.errors);
    assertShallow({ ...trees, files });
    const { modules, table, sourceMap, resolver, errors } = parser.parsePhase4toposort(
      parser.parsePhase3importAndNameResolution(trees),
    );
    const rejected = { quint, files, modules, table, sourceMap };
    refuse(rejected, errors, 'parse-error');
    rememberSignatures(quint);
    const [complaints, inferred] = quint('./quintAnalyzer').analyzeModules(table, original ? [] : modules);
    refuse(rejected, complaints, 'parse-error');
    const scopes = resolver.collector.definitionsByModule;
    return [{ modules, table, sourceMap, scopes, own, inferred, lastId: ids.nextId() }, ids];
  }

  private parseDeclaration(text: string): QuintModule['declarations'] {
    const parser = this.quint('./parsing/quintParserFrontend');
    const result = parser.parseExpressionOrDeclaration(text, ADDED, this.ids, this.parsed.sourceMap);
    if (result.kind === 'declaration' && result.decls.length === 1) return result.decls;
    throw new Refusal('bad-usage', `${text.replace(/^[^=]*= /, '')} is not an expression`);
  }
}

export function locationIn(sourceMap: Analysis['sourceMap'], id: bigint | undefined): SourceLocation | undefined {
  const { source = ADDED, start } = sourceMap.get(id ?? -1n) ?? {};
  return start && source !== ADDED ? { file: source, line: start.line + 1, column: start.col + 1 } : undefined;
}
