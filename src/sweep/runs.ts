/** Gives each model of a sweep its own settings. */
import { Refusal } from '../../engines/evidence.js';
import { languageOf } from '../../engines/registry.js';
import type { Settings } from '../check/options.js';
import { plan } from '../check/plan.js';
import { underProject } from '../check/project.js';
import type { Discovery, FoundSpec } from '../spec/discovery.js';
import { checkerNamed } from '../spec/engine.js';
import { byLabel, traitsOf, type Identity } from '../verdict/label.js';
import type { SweepSettings } from './types.js';

export interface Run extends FoundSpec {
  identity: Identity;
  settings: Settings;
  /** Which of the sweep's options apply to it. */
  overrides: Pick<Settings, 'engine' | 'constants'>;
}

/** The sweep's engine goes to the languages that have it, and each constant to the specs that have it. */
export async function runsOf({ specs, project }: Discovery, options: SweepSettings): Promise<Run[]> {
  const { engine, constants = {}, mode = 'check' } = options;
  const unused = new Set(Object.keys(constants));
  const runs = new Map<string, Run>();
  for (const found of specs) {
    const { path, model } = found;
    const language = languageOf(path);
    const overrides: Run['overrides'] = {
      engine: engine !== undefined && language && checkerNamed(language, engine) ? engine : undefined,
      constants: undefined,
    };
    const settle = (): Settings => underProject({ ...options, ...overrides, inSweep: true }, project, model);
    if (Object.keys(constants).length > 0) {
      const planned = await plan(path, mode, settle());
      const own = planned.fault ? [] : (planned.language.constants?.list(planned.task) ?? []).map(({ name }) => name);
      const taken = Object.entries(constants).filter(([name]) => own.includes(name));
      if (taken.length > 0) overrides.constants = Object.fromEntries(taken);
      // A spec that cannot be read may have any of them, and its own error says more.
      for (const name of planned.fault ? Object.keys(constants) : own) unused.delete(name);
    }
    const settings = settle();
    const identity = { spec: path, config: settings.config, name: settings.name, constants: settings.constants };
    // The cells of a matrix become one where the command line sets their constant, and the one that agrees stands.
    const key = JSON.stringify(identity);
    const agrees = Object.entries(overrides.constants ?? {}).every(([name, value]) => model?.constants[name] === value);
    if (agrees) overrides.constants = undefined;
    if (agrees || !runs.has(key)) runs.set(key, { ...found, identity, settings, overrides });
  }

  const all = [...runs.values()].sort((a, b) => byLabel(a.identity, b.identity));
  if (all.length === 0) return all;
  if (engine !== undefined && all.every(({ overrides }) => overrides.engine === undefined)) {
    const names = new Set(specs.flatMap(({ path }) => languageOf(path)?.checkers.map(({ name }) => name) ?? []));
    throw new Refusal('bad-usage', `"${engine}" checks none of these specs; these do: ${[...names].join(', ')}`);
  }
  if (unused.size > 0)
    throw new Refusal('bad-usage', `no spec of this sweep has a constant ${[...unused].join(' or ')}`);
  return all;
}

/** All that decides a run's entry, but for the files that it reads and the options that all runs share. */
export function termsOf({ identity, settings: { engine, modelArgs }, model }: Run): unknown[] {
  const { expect, found, states, properties, actions } = model ?? {};
  return [traitsOf(identity), engine, modelArgs?.tokens, expect, found, states, properties, actions];
}
