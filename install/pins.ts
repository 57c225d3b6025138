/** What `rsm install` installs. The data is in pins.json and libraries.json, and for Quint in its lockfile. */
import { createHash } from 'node:crypto';
import libraries from './libraries.json' with { type: 'json' };
import releases from './pins.json' with { type: 'json' };
import lockfile from './quint/package-lock.json' with { type: 'json' };

/** A file's id in git stands in where no SHA-256 is known. */
export type Digest = { sha256: string; gitBlob?: undefined } | { sha256: null; gitBlob: string };

export type Artefact = Digest & {
  url: string;
  /** Its name on a mirror or in a folder, where another file has the name in its URL. */
  mirroredAs?: string;
  /** The program's path inside the installed folder. Empty where the folder itself is what is used. */
  program: string;
  /** Set for a tree of npm packages: the text of the lockfile, of which `sha256` is the digest. */
  lockfile?: string;
  /** Set for a folder of files under `url`: the SHA-256 of each, by name. `sha256` is the digest of this list. */
  members?: Record<string, string>;
};

export interface Pin {
  name: string;
  version: string;
  /** Such a pin is installed only by name, and comes second when the tool is looked for. */
  olderReleaseOf?: string;
  /** The pin that it is installed with. */
  partOf?: string;
  /** Inside the tools folder. */
  folder: string;
  needsJava?: number;
  /** On PATH. */
  needsPrograms?: string[];
  /** That of the host that built its Linux releases, which may need as much. */
  builtOnGlibc?: string;
  /** A folder of modules that specs may import. */
  isLibrary?: boolean;
  /** By platform, or under `any`. */
  files: Partial<Record<string, Artefact>>;
}

type Library = Record<'name' | 'commit' | 'url', string> & { modules: Partial<Record<string, string>> };

export const PLATFORM = `${process.platform}-${process.arch}`;

const QUINT_PACKAGE = '@informalsystems/quint';

function quintPin(): Pin {
  const version = lockfile.packages[''].dependencies[QUINT_PACKAGE];
  const text = JSON.stringify(lockfile);
  const sha256 = createHash('sha256').update(text).digest('hex');
  const any = { url: `npm:${QUINT_PACKAGE}@${version}`, sha256, program: 'node_modules/.bin/quint', lockfile: text };
  return { name: 'quint', version, folder: `quint-${version}`, files: { any } };
}

export function libraryPin({ name, commit, url, modules }: Library): Pin {
  const version = commit.slice(0, 7);
  const members = modules as Record<string, string>;
  const sha256 = createHash('sha256').update(JSON.stringify(members)).digest('hex');
  const any = { url, sha256, program: '', members };
  return { name, version, folder: `${name}-${version}`, isLibrary: true, files: { any } };
}

export const PINS: Pin[] = [
  quintPin(),
  ...releases.flatMap((pin): Pin[] => (pin.name === 'tlc' ? [pin, ...libraries.map(libraryPin)] : [pin])),
];

export function artefactFor({ files }: Pin, platform: string): Artefact | undefined {
  // Even the portable ones are started by shell scripts.
  return platform.startsWith('win32') ? undefined : (files[platform] ?? files.any);
}
