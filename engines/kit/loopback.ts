/**
 * Keeps a JVM's servers on loopback. Apalache's server takes a port and no address, and so do TLC's remote objects.
 * Java keeps the address that stands for "every interface" in one field, so an agent puts 127.0.0.1 there before the
 * program starts. That holds for every library in the JVM. If the agent fails, the JVM does not start.
 */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Zip from 'fflate';
import type { Workspace } from '../host.js';
import { classWith, type Instruction } from './class-file.js';

const AGENT = 'RsmLoopback';
const JAR = 'loopback.jar';

/** Replaces the class on top of the stack with a private field of it. */
const privateField = (name: string): Instruction[] => [
  ['push', name],
  ['invokevirtual', 'java/lang/Class.getDeclaredField(Ljava/lang/String;)Ljava/lang/reflect/Field;'],
  ['dup'],
  ['push', 1],
  ['invokevirtual', 'java/lang/reflect/Field.setAccessible(Z)V'],
];

const PREMAIN: Instruction[] = [
  // InetAddress.impl.anyLocalAddress = InetAddress.getLoopbackAddress();
  ['pushClass', 'java/net/InetAddress'],
  ...privateField('impl'),
  ['aconst_null'],
  ['invokevirtual', 'java/lang/reflect/Field.get(Ljava/lang/Object;)Ljava/lang/Object;'],
  ['dup'],
  ['invokevirtual', 'java/lang/Object.getClass()Ljava/lang/Class;'],
  ...privateField('anyLocalAddress'),
  ['swap'],
  ['invokestatic', 'java/net/InetAddress.getLoopbackAddress()Ljava/net/InetAddress;'],
  ['invokevirtual', 'java/lang/reflect/Field.set(Ljava/lang/Object;Ljava/lang/Object;)V'],
  // This throws unless a port alone now means loopback:
  // Objects.checkIndex(0, new InetSocketAddress(0).getAddress().isLoopbackAddress() ? 1 : 0);
  ['push', 0],
  ['new', 'java/net/InetSocketAddress'],
  ['dup'],
  ['push', 0],
  ['invokespecial', 'java/net/InetSocketAddress.<init>(I)V'],
  ['invokevirtual', 'java/net/InetSocketAddress.getAddress()Ljava/net/InetAddress;'],
  ['invokevirtual', 'java/net/InetAddress.isLoopbackAddress()Z'],
  ['invokestatic', 'java/util/Objects.checkIndex(II)I'],
  ['pop'],
  ['return'],
];

/** JVM options for Java 9 and later. Give `root` as `.` where a launcher would split the real path at its spaces. */
export function loopbackOptions(workspace: Workspace, root = workspace.root): string[] {
  const { zipSync } = createRequire(import.meta.url)('fflate') as typeof Zip;
  const entries = {
    'META-INF/MANIFEST.MF': Buffer.from(`Premain-Class: ${AGENT}\n`),
    [`${AGENT}.class`]: classWith({ member: `${AGENT}.premain(Ljava/lang/String;)V`, code: PREMAIN }),
  };
  workspace.write(JAR, zipSync(entries, { level: 0 }));
  return ['--add-opens=java.base/java.net=ALL-UNNAMED', `-javaagent:${join(root, JAR)}`];
}
