/** The models among a set of modules and configurations. */
import { basename, resolve } from 'node:path';
import { Refusal } from '../../evidence.js';
import type { Proposal, Surroundings } from '../../language.js';
import { conditionsIn } from './candidates.js';
import { readConfig } from './config.js';
import { companion, GENERATED, isConfig, outline, stemOf } from './files.js';
import { loadModel } from './model.js';
import { outlineOf } from './outline.js';
import { fits, modulesFor, scopeOf, type Scope } from './pairing.js';
import { skim } from './skim.js';

const APALACHE_STEPS = 5;

export function propose(paths: string[], surroundings: Surroundings): Proposal[] {
  const { sources } = surroundings;
  const roleOf = (path: string): string | undefined => orNothing(() => outline(sources.read(path), surroundings).role);
  const modules = paths.filter((path) => !isConfig(path) && !GENERATED.test(stemOf(path)) && roleOf(path));
  const scopes = new Map(
    modules
      .flatMap((path) => orNothing(() => scopeOf(path, surroundings)) ?? [])
      .map((each) => [resolve(each.path), each]),
  );
  const paired = paths.filter(isConfig).flatMap((path) => orNothing(() => pair(path, scopes, surroundings)) ?? []);
  const specsOf = (proposals: Proposal[]): Set<string> => new Set(proposals.map(({ spec }) => spec));
  const [configured, byName] = [specsOf(paired), specsOf(paired.filter(({ config }) => !config))];
  const takers = new Map(paired.map((each) => [each.config && companion(each.config, sources)?.owner, each]));
  const alone = modules.filter((path) => !byName.has(path));
  const proposals: Proposal[] = [
    ...paired.map((proposal) => withWays(proposal, surroundings)),
    ...alone.flatMap((spec) => {
      const taken = takers.get(spec);
      if (taken) return { spec, skip: `its configuration fits ${basename(taken.spec)} instead` };
      // It holds its own configuration, or its header names one.
      if (roleOf(spec) === 'spec' || /ARGS:.*-config/.test(sources.read(spec).text)) return { spec };
      return configured.has(spec) ? [] : { spec, skip: whyNoModel(sources.read(spec).text) };
    }),
  ];
  return proposals.map((each) => {
    const { spec, config, skip } = each;
    const conditions = skip
      ? undefined
      : orNothing(() => conditionsIn(loadModel(sources.read(spec), { ...surroundings, config })));
    return { ...each, conditions };
  });
}

/** A file that cannot be read is left to its check, which says why. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function pair(path: string, scopes: Map<string, Scope>, { sources }: Surroundings): Proposal | undefined {
  const found = companion(path, sources);
  if (!found) return undefined;
  const namesake = found.owner === undefined ? undefined : scopes.get(resolve(found.owner));
  const byName = namesake && { spec: namesake.path, ownConfig: path };
  const config = found.isModel ? orNothing(() => readConfig(sources.read(path))) : undefined;
  if (!config || (namesake && fits(config, namesake))) return byName;

  const [spec, ...others] = modulesFor(config, [...scopes.values()]);
  if (spec === undefined) return byName;
  const rivals = others.length > 0 ? `; it also fits ${others.map((each) => basename(each)).join(', ')}` : '';
  return { spec, config: path, note: `paired by the names that the configuration uses${rivals}` };
}

function withWays(proposal: Proposal, { sources }: Surroundings): Proposal {
  const config = proposal.config ?? proposal.ownConfig ?? proposal.spec;
  const module = sources.read(proposal.spec).text;
  if (!isForApalache(module, `${basename(config)}\n${orNothing(() => sources.read(config).text) ?? ''}`))
    return proposal;
  return {
    ...proposal,
    ways: [{ engine: 'apalache', args: [`--length=${APALACHE_STEPS}`] }, {}],
    note: [proposal.note ?? [], 'written for Apalache'].flat().join('; '),
  };
}

/** Types alone do not tell: many a module has them and is checked by TLC too. */
function isForApalache(module: string, config: string): boolean {
  if (/apalache|(?<![a-z])apa(?![a-z])/i.test(config) && !/\bTLC\b/.test(config)) return true;
  const onlyAddsTypes = module.includes('@type:') && /^INSTANCE\b/m.test(module) && /apalache/i.test(module);
  return onlyAddsTypes || skim(module).imports.includes('Apalache');
}

function whyNoModel(text: string): string {
  const { mentions } = skim(text);
  const { variables, pluscal } = outlineOf(text);
  if (['QED', 'OBVIOUS', 'BY'].some((word) => mentions.has(word)))
    return 'it has proofs, and no configuration to check';
  if (variables.length > 0 || pluscal) return 'no configuration says what to check';
  return 'a library of definitions, with no configuration';
}
