/** Which jars a search has on its class path. */
import type { Job } from '../../checker.js';
import { Refusal } from '../../evidence.js';
import type { Tool } from '../../host.js';
import { readJar } from '../../kit/jar.js';
import { isFile } from '../../kit/source.js';
import { Sources } from '../../kit/sources.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { communityJarsBeside, installedCommunityJar, wantsCommunityJar } from './community/jar.js';
import { portClosingJar, STATE_SET_CLASS } from './faults/open-port.js';
import { jarsWithCode } from './inputs.js';

/** The Java code of CommunityModules is known by the first class. It needs the second, which TLC 1.7.4 lacks. */
const COMMUNITY_CLASS = 'tlc2/overrides/FiniteSetsExt.class';
const NEEDED_BY_COMMUNITY = 'tlc2/value/impl/KSubsetValue.class';
/** TLC loads only the first class of this name, which lists a jar's overrides. */
const INDEX_CLASS = 'tlc2/overrides/TLCOverrides.class';

export interface ClassPath {
  /** It goes before TLC's own jar. */
  patch: string | undefined;
  /** Those with Java code for the model's operators. */
  libraries: string[];
  hasCommunityCode: boolean;
}

export async function classPathOf(job: Job, model: TlaModel, tlc: Tool): Promise<ClassPath> {
  const { stateSetClass, takesCommunityCode } = inspect(tlc);
  const patch = stateSetClass && (await portClosingJar(job.workspace, stateSetClass));

  const named = jarsWithCode(job).map((path) => ({ path, classes: readJar(path, job.sources).names }));
  const usable = named.filter(({ classes }) => takesCommunityCode || !classes.includes(COMMUNITY_CLASS));
  const has = (name: string): boolean => usable.some(({ classes }) => classes.includes(name));
  const isSupplied = has(COMMUNITY_CLASS) || communityJarsBeside(tlc.path).some(isFile);
  const isWanted = takesCommunityCode && !isSupplied && !has(INDEX_CLASS) && wantsCommunityJar(model, job);
  const installed = isWanted ? installedCommunityJar(job) : undefined;
  return {
    patch,
    libraries: [...usable.map(({ path }) => path), ...(installed ? [installed] : [])],
    hasCommunityCode: isSupplied || installed !== undefined,
  };
}

function inspect({ path, version }: Tool): { stateSetClass?: Uint8Array; takesCommunityCode: boolean } {
  // An installed TLC whose version is a date is new enough, which saves reading its jar.
  if (version?.startsWith('20')) return { takesCommunityCode: true };
  try {
    const { names, contents } = readJar(path, new Sources(), new RegExp(`^${STATE_SET_CLASS}$`));
    return { stateSetClass: contents[STATE_SET_CLASS], takesCommunityCode: names.includes(NEEDED_BY_COMMUNITY) };
  } catch (error) {
    // Java will report what is wrong with the jar.
    if (error instanceof Refusal) return { takesCommunityCode: false };
    throw error;
  }
}
