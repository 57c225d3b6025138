/** Loads what a run left in its output folder. A spec can print anything, but it cannot write these files. */
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Run } from '../../host.js';
import type { Flag } from '../../kit/flags.js';
import { readJson, readJsonObject } from '../../kit/json.js';
import { partsOf, SELF, type Ast } from './ast.js';
import { domainLimitsOf } from './domains.js';
import { limitsOf, readGraph, type Graph } from './graph.js';
import type { MissedLoop } from './liveness.js';
import type { StateConfig } from './settings.js';
import { isPath, type Link } from './trace.js';

/** One spec's search. There are several when the spec composes or refines others. */
export interface Part {
  /** Undefined for the spec itself. */
  name: string | undefined;
  folder: string;
  ast: Ast | undefined;
  config: StateConfig | undefined;
  /** Written only after a pass. */
  graph: Graph | undefined;
  /** Written only after a failure with a trace; empty if it is damaged. */
  errorPath: Link[] | undefined;
  /** What rsm's own search found in the graph. */
  missed?: MissedLoop;
}

export interface Artefacts {
  ast: Ast | undefined;
  parts: Part[];
  compositionFailed: boolean;
}

export interface SearchRun {
  flags: Flag[];
  run: Run;
  folder: string;
  artefacts: Artefacts;
}

/** `parsed` is the parser's own output, which is all there is of a spec that composes or refines. */
export async function loadArtefacts(folder: string, parsed: string): Promise<Artefacts> {
  const ast: Ast | undefined = readJsonObject(join(folder, 'spec_ast.json')) ?? readJsonObject(parsed);
  const names = partsOf(ast);
  const parts: Part[] = [];
  for (const name of names) parts.push(await loadPart(join(folder, name), name === SELF ? undefined : name));
  if (names.length === 0) parts.push({ ...(await loadPart(failedWorker(folder) ?? folder, undefined)), ast });
  return { ast, parts, compositionFailed: Boolean(ast?.composition) && existsSync(join(folder, 'error-graph.dot')) };
}

async function loadPart(folder: string, name: string | undefined): Promise<Part> {
  const config: StateConfig | undefined = readJsonObject(join(folder, 'state_config.json'));
  const ast: Ast | undefined = readJsonObject(join(folder, 'spec_ast.json'));
  const errorFile = join(folder, 'error-graph.json');
  const path = readJson(errorFile);
  return {
    name,
    folder,
    ast,
    config,
    graph: config && (await readGraph(folder, limitsOf(config), domainLimitsOf(ast))),
    errorPath: isPath(path) ? path : existsSync(errorFile) ? [] : undefined,
  };
}

/** A parallel simulation gives each worker a folder. */
function failedWorker(folder: string): string | undefined {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const file = files.sort().find((name) => /^parallel_.*error-graph\.json$/.test(name));
  return file && join(folder, dirname(file));
}
