/** Has Quint parse, check and flatten a spec that is held in memory. */
import { basename, extname } from 'node:path';
import type { ParserPhase4 } from '@informalsystems/quint/dist/src/parsing/quintParserFrontend.js';
import type { Excerpt } from '../../core/ir/builder.js';
import { Refusal, type ErrorReason, type SourceLocation } from '../../evidence.js';
import { opening } from '../../kit/endings.js';
import type { SourceFile } from '../../kit/source.js';
import { Excerpts } from './excerpts.js';
import type { LookupTable, QuintDef, QuintError, QuintLibrary, QuintModule } from './library.js';
import { parseFiles, parseMutant, spanIn, type Span } from './reparse.js';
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
  private parsed: ParserPhase4;
  private readonly ids;
  private readonly analysis;
  private readonly excerpts: Excerpts;

  /** The spec is the first of the files. Throws a Refusal if Quint rejects it. */
  constructor(
    readonly quint: QuintLibrary,
    readonly files: SourceFile[],
    main?: string,
    /** Files that have passed, and of which these are a mutant. It has their types, so the slow analysis is left out. */
    readonly original?: SourceFile[],
  ) {
    const parser = quint('./parsing/quintParserFrontend');
    const [{ path }] = files as [SourceFile];
    const { ids, own, ...trees } = original ? parseMutant(quint, files, original) : parseFiles(quint, files);
    const name = main ?? (own.length === 1 ? own[0] : basename(path, extname(path)));
    this.ids = ids;
    this.excerpts = new Excerpts(files);
    this.parsed = parser.parsePhase4toposort(parser.parsePhase3importAndNameResolution(trees));
    this.refuse(this.parsed.errors, 'parse-error');

    const [errors, analysis] = quint('./quintAnalyzer').analyzeModules(
      this.parsed.table,
      original ? [] : this.parsed.modules,
    );
    this.refuse(errors, 'parse-error');
    this.analysis = analysis;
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
    const byName = this.parsed.resolver.collector.definitionsByModule.get(this.main.name) ?? [];
    return [...byName].flatMap(([name, [found]]) => (found && found.kind !== 'param' ? [[name, found] as const] : []));
  }

  /** Adds declarations, such as `val q::inv = a and b`, to the main module. Throws a Refusal if Quint rejects one. */
  declare(texts: string[]): void {
    const parser = this.quint('./parsing/quintParserFrontend');
    const added = texts.flatMap((text) => {
      const result = parser.parseExpressionOrDeclaration(text, ADDED, this.ids, this.parsed.sourceMap);
      this.excerpts.add(text, this.ids.nextId());
      if (result.kind === 'declaration' && result.decls.length === 1) return result.decls;
      throw new Refusal('bad-usage', `${text.replace(/^[^=]*= /, '')} is not an expression`);
    });
    this.main.declarations.push(...added);
    this.parsed = parser.parsePhase3importAndNameResolution({ ...this.parsed, errors: [] });
    this.refuse(this.parsed.errors, 'bad-usage');
    if (this.original) return;
    this.refuse(this.quint('./quintAnalyzer').analyzeInc(this.analysis, this.parsed.table, added)[0], 'bad-usage');
  }

  flatten(): FlatModule {
    const { modules, table, sourceMap } = this.parsed;
    const { flattenModules } = this.quint('./flattening/fullFlattener');
    try {
      const { flattenedModules, flattenedTable } = flattenModules(modules, table, this.ids, sourceMap, this.analysis);
      const main = flattenedModules.find(({ name }) => name === this.main.name);
      return { declarations: main?.declarations ?? [], table: flattenedTable };
    } catch (error) {
      const { reason, message, ...details } = unflattened(`the modules of ${this.main.name}`, String(error));
      throw new Refusal(reason, message, details);
    }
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

  private refuse(errors: QuintError[], reason: ErrorReason): void {
    const [first] = errors;
    if (!first) return;
    const described = errors.map(({ code, message, reference }) => {
      const at = this.locate(reference);
      return `${at ? `${at.file}:${at.line}: ` : ''}[${code}] ${message}`;
    });
    throw new Refusal(reason, `[${first.code}] ${first.message.trim().split('\n', 1).join()}`, {
      location: this.locate(first.reference),
      output: opening([...new Set(described)].join('\n')),
    });
  }
}

export function locationIn(sourceMap: ParserPhase4['sourceMap'], id: bigint | undefined): SourceLocation | undefined {
  const { source = ADDED, start } = sourceMap.get(id ?? -1n) ?? {};
  return start && source !== ADDED ? { file: source, line: start.line + 1, column: start.col + 1 } : undefined;
}
