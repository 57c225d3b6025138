/**
 * In TLC 1.7.4 the set of seen states is a remote object, so every search listens for RMI on all interfaces, and no
 * setting turns that off. Only a distributed search calls it from afar. So an ordinary one gets that class, from the
 * user's own jar, with `Object` as its superclass, and opens no port at all.
 */
import { readFileSync } from 'node:fs';
import type { Job } from '../../../checker.js';

export const STATE_SET_CLASS = 'tlc2/tool/fp/FPSet.class';
const PATCH = 'unexported.jar';
/** A fixed time makes the same bytes on every run. */
const MODIFIED = new Date(2020, 0, 1);

/** Undefined if the class is no remote object, as in newer TLC. */
export function withoutRemoteSuperclass(classFile: Uint8Array): Buffer | undefined {
  const bytes = Buffer.from(classFile);
  const remote = poolEntry('java/rmi/server/UnicastRemoteObject');
  const at = bytes.indexOf(remote);
  if (at < 0) return undefined;
  return Buffer.concat([bytes.subarray(0, at), poolEntry('java/lang/Object'), bytes.subarray(at + remote.length)]);
}

/** A short name in a class file's constant pool: a tag, a length of two bytes, and the text. All else refers to its index. */
function poolEntry(name: string): Buffer {
  return Buffer.concat([Buffer.from([1, 0, name.length]), Buffer.from(name)]);
}

/** A jar to put before TLC's on the class path, if it needs one. */
export async function portClosingJar(job: Job, tlcJar: string, stateSetClass: Uint8Array): Promise<string | undefined> {
  const patched = withoutRemoteSuperclass(stateSetClass);
  if (!patched) return undefined;
  const { zipSync } = await import('fflate');
  const content = zipSync({ [STATE_SET_CLASS]: patched }, { mtime: MODIFIED });
  const fresh = job.workspace.write(PATCH, content);
  // A class-data archive needs a path that lasts. Java would pass over a damaged jar in silence.
  const kept = await job.startupFile?.({ name: PATCH, programs: [tlcJar], make: () => Promise.resolve(fresh) });
  return kept !== undefined && readFileSync(kept).equals(content) ? kept : fresh;
}
