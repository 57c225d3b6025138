import { chmodSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';

export const ROOT = join(import.meta.dirname, '..', '..');
export const LAUNCHER = join(ROOT, 'bin', 'rsm.js');
export const QUINT_BIN = process.env.QUINT_BIN ?? join(ROOT, 'node_modules', '.bin', 'quint');

/** A temporary folder with these files, removed after the test. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'rsm-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function rsm(args, { env = {}, ...options } = {}) {
  return execa(process.execPath, [LAUNCHER, ...args], { reject: false, env: { QUINT_BIN, ...env }, ...options });
}

/** The object on stdout, having checked that it agrees with the exit code. */
export async function rsmJson(args, options) {
  const { stdout, stderr, exitCode } = await rsm([args[0], '--json', ...args.slice(1)], options);
  const result = JSON.parse(stdout);
  if (result.exitCode !== exitCode) throw new Error(`exit ${exitCode} with ${stdout}${stderr}`);
  return result;
}

export function shellScript(body) {
  const path = join(folderWith({ script: `#!/bin/sh\n${body}\n` }), 'script');
  chmodSync(path, 0o755);
  return path;
}

/** The environment in which every engine is the selftest's stub, following this script. */
export function stubbed(script) {
  const stub = shellScript(`exec "${process.execPath}" "${join(ROOT, 'dist', 'selftest-stub.js')}" "$@"`);
  const RSM_STUB_SCRIPT = join(folderWith({ 'script.json': JSON.stringify(script) }), 'script.json');
  return { FIZZ_BIN: stub, QUINT_BIN: stub, JAVA_BIN: stub, TLA2TOOLS_JAR: stub, LEAN_BIN: stub, RSM_STUB_SCRIPT };
}

/** The environment of a machine with no engine. */
export function bare() {
  const empty = folderWith();
  return {
    FIZZ_BIN: '',
    QUINT_BIN: '',
    TLA2TOOLS_JAR: '',
    JAVA_BIN: '',
    LEAN_BIN: '',
    QUINT_HOME: empty,
    RSM_TOOLS_DIR: empty,
    RSM_STAND_IN: '',
  };
}
