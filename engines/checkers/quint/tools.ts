/** Finds Quint and its helpers. Quint downloads whichever it misses, so each is found here before Quint runs. */
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import type { Installation } from '../../checker.js';
import { Refusal } from '../../evidence.js';
import type { Host, Locator, Tool } from '../../host.js';
import { readJsonObject } from '../../kit/json.js';
import { ownQuint } from '../../languages/quint/bundled.js';

export const QUINT_REMEDY = 'Run `rsm install quint`, or set QUINT_BIN.';
export const APALACHE_REMEDY =
  'Run `rsm install apalache`, or set QUINT_HOME to a folder that has it. `--engine builtin` needs neither.';

interface Companions {
  apalache: string;
  evaluator: string;
  java: number;
}

const PINNED: Companions = { apalache: '0.62.4', evaluator: '0.8.0', java: 21 };

/** Each Quint release speaks the protocol of one Apalache and one evaluator. */
const COMPANIONS: Record<string, Companions> = {
  '0.32.0': { apalache: '0.56.1', evaluator: '0.6.0', java: 17 },
  '0.33.0': { apalache: '0.62.1', evaluator: '0.7.0', java: 21 },
  '0.33.1': { apalache: '0.62.4', evaluator: '0.7.1', java: 21 },
  '0.35.0': PINNED,
};

const FAULTY_RELEASES: Record<string, string> = {
  '0.34.0': 'Quint 0.34.0 can end with exit 0 and no result, which rsm reports as ERROR',
};

export interface Helper extends Tool {
  version: string;
  /** The QUINT_HOME under which Quint finds it. */
  home: string;
}

export function locateQuint(host: Locator): Tool {
  const query = { id: 'quint', title: 'Quint', remedy: QUINT_REMEDY, variable: 'QUINT_BIN' };
  const { path, version } = host.locate({ ...query, elsewhere: [join(ownQuint(), 'dist', 'src', 'cli.js')] });
  // Starting Quint to ask would cost most of a second.
  return { path, version: packageVersion(path) ?? version };
}

export async function inspectQuint(host: Host): Promise<Installation> {
  const { path, version: known } = locateQuint(host);
  const asked = async (): Promise<string | null> =>
    /^\d+\.\d+\.\d+\S*/.exec((await host.run({ program: path, args: ['--version'] })).stdout)?.[0] ?? null;
  const version = known ?? (await asked());
  const fault = FAULTY_RELEASES[version ?? ''];
  return { path, version, warnings: fault ? [fault] : [] };
}

/** The npm package to load as a library: the one behind this Quint if there is one, and otherwise rsm's own. */
export function libraryRoot(quint: Tool): string {
  return isNpmPackage(quint) ? dirname(manifestOf(quint.path)) : ownQuint();
}

export function isNpmPackage({ path }: Tool): boolean {
  return packageVersion(path) !== undefined;
}

function packageVersion(program: string): string | undefined {
  const manifest: { name?: string; version?: string } | undefined = readJsonObject(manifestOf(program));
  return manifest?.name === '@informalsystems/quint' ? manifest.version : undefined;
}

function manifestOf(program: string): string {
  return join(realpathSync(program), '..', '..', '..', 'package.json');
}

export function quintFiles({ path }: Tool): string[] {
  return [path, manifestOf(path)];
}

export function javaNeeded(quint: Tool): number {
  return (COMPANIONS[quint.version ?? ''] ?? PINNED).java;
}

export function locateApalache(host: Locator, quint: Tool): Helper {
  const version = (COMPANIONS[quint.version ?? ''] ?? PINNED).apalache;
  const inHome = join(`apalache-dist-${version}`, 'apalache', 'bin', 'apalache-mc');
  return locateHelper(host, { id: 'apalache', title: `Apalache ${version}`, remedy: APALACHE_REMEDY }, version, inHome);
}

/** Undefined when it is not installed, or when it is not known which one this Quint would ask for. */
export function locateEvaluator(host: Locator, quint: Tool): Helper | undefined {
  const version = COMPANIONS[quint.version ?? '']?.evaluator;
  if (!version) return undefined;
  try {
    const query = { id: 'quint-evaluator', title: "Quint's evaluator", remedy: '' };
    return locateHelper(host, query, version, join(`rust-evaluator-v${version}`, 'quint_evaluator'));
  } catch {
    return undefined;
  }
}

function locateHelper(
  host: Locator,
  query: Record<'id' | 'title' | 'remedy', string>,
  version: string,
  inHome: string,
): Helper {
  const chosen = process.env.QUINT_HOME;
  const own = resolve(chosen || join(homedir(), '.quint'), inHome);
  const fits = ({ path }: Tool): boolean => (chosen ? path === own : path.endsWith(sep + inHome));
  const { path } = host.locate({ ...query, elsewhere: [own] }, fits);
  if (path.endsWith(sep + inHome)) return { path, version, home: path.slice(0, -inHome.length - 1) };
  throw new Refusal('engine-missing', `${query.title}, which this Quint needs, is not installed`, {
    advice: query.remedy,
  });
}
