import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { launcherEnvironment } from '../../../engines/checkers/apalache/launcher.js';
import { loopbackOptions } from '../../../engines/kit/loopback.js';
import { withHost } from '../../../src/run/host.js';
import { folderWith } from '../../support/cli.js';

const JAVA = process.env.JAVA_BIN ?? 'java';
const hasCompiler = spawnSync(JAVA, ['--describe-module', 'jdk.compiler']).status === 0;
const LAUNCHER = 'apalache-dist-0.62.4/apalache/bin/apalache-mc';

/** It binds nothing unless that is safe, so that a failure of the test opens no port. */
const SERVERS = `import java.net.*;
public class Servers {
  public static void main(String[] args) throws Exception {
    var anywhere = new InetSocketAddress(0);
    if (!anywhere.getAddress().isLoopbackAddress()) return;
    System.out.println(new ServerSocket(0).getInetAddress().getHostAddress());
    var channel = java.nio.channels.ServerSocketChannel.open().bind(anywhere);
    System.out.println(channel.socket().getInetAddress().getHostAddress());
  }
}`;

const serve = (command) =>
  withHost({ timeoutMs: 60_000 }, (host) => {
    const { program = JAVA, options = [], env } = command(host);
    return host.run({ program, args: [...options, host.workspace.write('Servers.java', SERVERS)], env });
  });

test.skipIf(!hasCompiler)('the java that Apalache and its TLC get listens on loopback (needs a JDK)', async () => {
  vi.stubEnv('QUINT_HOME', folderWith({ [LAUNCHER]: '' }));
  chmodSync(join(process.env.QUINT_HOME, LAUNCHER), 0o755);
  const { stdout } = await serve((host) => {
    const env = launcherEnvironment(host, { path: 'quint', version: '0.35.0' }, host.workspace);
    return { program: '/usr/bin/env', options: ['java'], env };
  });
  expect(stdout).toBe('127.0.0.1\n127.0.0.1\n');
});

test.skipIf(!hasCompiler)('a JVM that cannot be kept on loopback does not start (needs a JDK)', async () => {
  const { exitCode, stderr } = await serve(({ workspace }) => ({
    options: loopbackOptions(workspace).filter((option) => !option.startsWith('--add-opens')),
  }));
  expect(stderr).toContain('InaccessibleObjectException');
  expect(exitCode).not.toBe(0);
});
