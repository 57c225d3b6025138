/**
 * In TLC 1.7.4 the set of seen states is a remote object, so every search listens for RMI on all interfaces, and no
 * setting turns that off. Only a distributed search calls it from afar. So an ordinary one gets that class, from the
 * user's own jar, with `Object` as its superclass, and opens no port at all.
 */
import type { Workspace } from '../../../host.js';

export const STATE_SET_CLASS = 'tlc2/tool/fp/FPSet.class';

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
export async function portClosingJar(workspace: Workspace, stateSetClass: Uint8Array): Promise<string | undefined> {
  const patched = withoutRemoteSuperclass(stateSetClass);
  if (!patched) return undefined;
  const { zipSync } = await import('fflate');
  return workspace.write('unexported.jar', zipSync({ [STATE_SET_CLASS]: patched }));
}
