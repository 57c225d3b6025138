/** Replaces the parts of a running Quint that get names and calls wrong. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Helpers from '@informalsystems/quint/dist/src/cliHelpers.js';
import type * as Flattener from '@informalsystems/quint/dist/src/flattening/fullFlattener.js';
import type { AnalysisOutput } from '@informalsystems/quint/dist/src/quintAnalyzer.js';
import type * as Tlc from '@informalsystems/quint/dist/src/tlc.js';
import type * as Aliases from '@informalsystems/quint/dist/src/types/aliasInliner.js';
import { copyCalls } from '../../../languages/quint/call-copies.js';
import { flatten } from '../../../languages/quint/flatten.js';
import { quintLibrary, type QuintModule } from '../../../languages/quint/library.js';
import { Linker } from '../../../languages/quint/link.js';

interface PatchedParts {
  './cliHelpers': typeof Helpers;
  './flattening/fullFlattener': typeof Flattener;
  './tlc': typeof Tlc;
  './types/aliasInliner': typeof Aliases;
}

function partOf<Name extends keyof PatchedParts>(root: string, name: Name): PatchedParts[Name] {
  return createRequire(join(root, 'dist', 'src', 'index.js'))(name) as PatchedParts[Name];
}

/** `quint verify` gets rsm's flat module in place of its own. */
export function replaceFlattening(root: string): void {
  const flattenModules: typeof Flattener.flattenModules = (written, table, _ids, sourceMap, analysis) => {
    const inlined = partOf(root, './types/aliasInliner').inlineTypeAliases(written, table, analysis);
    // Quint has added q::step to the main module.
    const main = inlined.modules.find(({ declarations }) =>
      declarations.some((each) => each.kind === 'def' && each.name === 'q::step'),
    ) as QuintModule;
    const linker = new Linker(inlined.modules, main.name);
    const flat = { ...main, declarations: flatten(linker, (name) => name.startsWith('q::')) };
    const { types, effects, modes }: AnalysisOutput = inlined.analysisOutput;
    for (const facts of [types, effects, modes, sourceMap]) extendToCopies<unknown>(facts, linker);

    const parser = quintLibrary(root)('./parsing/quintParserFrontend');
    const resolved = parser.parsePhase3importAndNameResolution({ modules: [flat], sourceMap, errors: [] });
    const [error] = resolved.errors;
    if (error) throw new Error(`Internal error while flattening [${error.code}] ${error.message}`);
    // The result file holds the author's modules, whose names must resolve too.
    const flattenedTable = new Map([...inlined.table, ...resolved.table]);
    return { flattenedModules: [flat], flattenedTable, flattenedAnalysis: inlined.analysisOutput };
  };
  Object.assign(partOf(root, './flattening/fullFlattener'), { flattenModules });
}

/** `quint run` evaluates linked copies of its init, step and properties. `onLinked` is told once it has one. */
export function linkSampledExpressions(root: string, onLinked: () => void): void {
  const helpers = partOf(root, './cliHelpers');
  const { toExpr, guessMainModule } = helpers;
  let linker: Linker | undefined;
  const linked: typeof toExpr = (stage, ...rest) =>
    toExpr(stage, ...rest).map((expr) => {
      if ((stage.args as { backend?: string }).backend !== 'typescript') return expr;
      linker ??= new Linker(stage.modules, guessMainModule(stage));
      const copy = linker.link(expr);
      copyCalls(linker, [copy]);
      for (const [id, meaning] of linker.table) stage.resolver.table.set(id, meaning);
      extendToCopies(stage.sourceMap, linker);
      onLinked();
      return copy;
    });
  Object.assign(helpers, { toExpr: linked });
}

export function addTlcInvariants(root: string, names: string[]): void {
  const tlc = partOf(root, './tlc');
  const { verify } = tlc;
  const withMore: typeof verify = (config, ...rest) =>
    verify({ ...config, invariants: [...config.invariants, ...names] }, ...rest);
  Object.assign(tlc, { verify: withMore });
}

function extendToCopies<Fact>(facts: Map<bigint, Fact>, { origins }: Linker): void {
  for (const [copy, origin] of origins) {
    const fact = facts.get(origin);
    if (fact !== undefined) facts.set(copy, fact);
  }
}
