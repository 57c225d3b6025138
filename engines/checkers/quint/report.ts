/** Quint's `--out` file. A spec can forge any line of stdout, but it cannot write here. */
import { basename, extname } from 'node:path';
import { flagValue, type Flag } from '../../kit/flags.js';
import { headOf } from '../../languages/quint/expressions.js';
import type { QuintEx } from '../../languages/quint/library.js';
import { reachedFrom } from '../../languages/quint/reach.js';

interface Declaration {
  kind?: string;
  name?: string;
  qualifier?: string;
  expr?: QuintEx;
  /** These belong to imports, instances and exports. */
  protoName?: string;
  defName?: string;
  qualifiedName?: string;
}

export interface QuintError {
  explanation?: string;
  /** Lines and columns count from 0. */
  locs?: { source?: string; start?: { line?: number; col?: number } }[];
}

export interface Report {
  stage?: string;
  status?: string;
  message?: string;
  errors?: QuintError[];
  modules?: { name?: string; declarations?: Declaration[] }[];
  /** The id of each use of a name, to its definition. */
  table?: Record<string, Declaration>;
  trace?: unknown[];
  seed?: number | bigint;
  invariants?: string[];
  main?: string;
}

export function declarationsNamed(report: Report | undefined, name: string): Declaration[] {
  return (report?.modules ?? []).flatMap(({ declarations = [] }) => declarations.filter((each) => each.name === name));
}

/** The definitions of this kind that Quint takes with no flag: the main module's own, and those it imports. */
export function declaredAs(
  qualifier: 'invariant' | 'observation',
  report: Report,
  flags: Flag[],
  specPath: string,
): string[] {
  const modules = report.modules ?? [];
  const visible = (name: string | undefined, through: string[]): string[] =>
    (modules.find((module) => module.name === name)?.declarations ?? []).flatMap((declaration) => {
      if (declaration.qualifier === qualifier) return declaration.name ?? [];
      const { kind = '', protoName, qualifiedName, defName = kind === 'instance' ? '*' : undefined } = declaration;
      if (!through.includes(kind) || qualifiedName || !defName) return [];
      return visible(protoName, ['export']).filter((each) => defName === '*' || defName === each);
    });
  return [...new Set(visible(mainModuleOf(report, flags, specPath), ['import', 'instance']))];
}

export function mainModuleOf({ modules = [] }: Report, flags: Flag[], specPath: string): string | undefined {
  const named = modules.find(({ name }) => name === basename(specPath, extname(specPath)));
  // Modules are sorted with imports first, so the only module of the file itself comes last.
  return flagValue(flags, '--main') ?? (named ?? modules.at(-1))?.name;
}

/** Whether the model's actions can reach an `assert`. Without the definitions to tell, the answer is yes. */
export function reachesAssert(report: Report, flags: Flag[]): boolean {
  return actionsReach(report, flags, ['init', 'step'], 'assert');
}

export function actionsReach(report: Report, flags: Flag[], actions: ('init' | 'step')[], operator: string): boolean {
  const wrappers = actions.flatMap((action) => declarationsNamed(report, `q::${action}`));
  const names = actions.map((action) => flagValue(flags, `--${action}`) ?? action);
  const roots = wrappers.length > 0 ? wrappers : names.flatMap((name) => declarationsNamed(report, name));
  const everything = (report.modules ?? []).flatMap(({ declarations = [] }) => declarations);
  return nodesReached(report, roots.length > 0 ? roots : everything).some((node) => headOf(node) === operator);
}

export function definitionUsedBy({ table }: Report, { id }: QuintEx): Declaration | undefined {
  return table?.[String(id)];
}

export function nodesReached(report: Report, roots: Declaration[]): QuintEx[] {
  return reachedFrom(
    roots.flatMap(({ expr }) => expr ?? []),
    (use) => definitionUsedBy(report, use)?.expr,
  );
}
