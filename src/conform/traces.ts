/** Writes paths that cover a model, as the ITF that `quint run --mbt` writes. */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ItfValue } from '../../engines/evidence.js';
import { valueIn } from '../../engines/kit/itf-file.js';
import { counted } from '../../engines/kit/text.js';
import { writeRefusal } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { coveringRoutes, type Route } from './cover.js';
import { extentOf, withLimits } from './graph.js';
import { judgeOnModel } from './model.js';
import type { StateSpace } from './state-space.js';
import type { GraphOptions, GraphResult } from './types.js';

export interface TracesResult extends Omit<GraphResult, 'frontier' | 'merged' | 'states' | 'initial' | 'edges'> {
  files: string[];
}

const [ACTION, PICKS] = ['mbt::actionTaken', 'mbt::nondetPicks'];

/** It replaces the traces that an earlier run wrote there for a spec of this name. */
export async function writeTraces(spec: string, folder: string, options: GraphOptions): Promise<TracesResult | Result> {
  let written: Pick<TracesResult, 'files' | 'complete' | 'message'> | undefined;
  const result = await judgeOnModel(spec, options, (model) => {
    const routes = [...coveringRoutes(model)];
    const names = [...new Set(model.edges.flatMap(({ picks, choices = picks }) => Object.keys(choices)))];
    const files = save(folder, basename(spec), routes, (route) => itfOf(spec, model, names, route));
    const steps = routes.reduce((sum, { edges }) => sum + edges.length, 0);
    const message = `wrote ${counted(files.length, 'trace')} to ${folder}, which cover ${counted(model.edges.length, 'edge')} in ${counted(steps, 'step')}`;
    written = { files, complete: model.isComplete, message };
    return extentOf(model);
  });
  if (!written || result.verdict === 'ERROR') return result;
  const { schema, exitCode, advice, warnings } = result;
  return { schema, spec, exitCode, advice, warnings, ...written, message: withLimits(written.message, result) };
}

function itfOf(spec: string, model: StateSpace, pickNames: string[], { start, edges }: Route): object {
  const option = (value: ItfValue | undefined): ItfValue =>
    value === undefined ? { tag: 'None', value: { '#tup': [] } } : { tag: 'Some', value };
  const written = [start, ...edges.map(({ to }) => to)].map((state) => model.writtenIn(state));
  const variables = [...new Set(written.flatMap((values) => Object.keys(values)))];
  const states = [{ action: 'init', picks: {}, choices: {} }, ...edges].map((step, index) => {
    const { action, picks, choices = picks } = step;
    const made = new Map<string, ItfValue>(Object.entries(choices));
    return {
      '#meta': { index },
      ...Object.fromEntries(variables.map((name) => [name, valueIn(written[index] ?? {}, name)])),
      [ACTION]: action,
      [PICKS]: Object.fromEntries(pickNames.map((name) => [name, option(made.get(name))])),
    };
  });
  const vars = [...variables, ACTION, PICKS];
  return { '#meta': { format: 'ITF', source: spec, status: 'ok' }, vars, states };
}

function save(folder: string, stem: string, routes: Route[], render: (route: Route) => object): string[] {
  const isOurs = (name: string): boolean => name.startsWith(stem) && /^\.\d+\.itf\.json$/.test(name.slice(stem.length));
  try {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder).filter(isOurs)) rmSync(join(folder, name));
    return routes.map((route, index) => {
      const number = String(index + 1).padStart(String(routes.length).length, '0');
      const file = join(folder, `${stem}.${number}.itf.json`);
      writeFileSync(file, `${JSON.stringify(render(route))}\n`);
      return file;
    });
  } catch (error) {
    throw writeRefusal(`cannot write the traces to ${folder}`, error);
  }
}
