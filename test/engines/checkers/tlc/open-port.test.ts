import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { withoutRemoteSuperclass } from '../../../../engines/checkers/tlc/faults/open-port.js';
import { folderWith, rsmJson } from '../../../support/cli.js';
import { skipIfMissing } from '../../../support/engines.js';
import { tla } from '../../../support/tla.js';

const LISTEN = '0A';

test('only the name of the superclass changes in a class file', () => {
  const classWith = (name) => Buffer.from(`before\x01\x00${String.fromCharCode(name.length)}${name}after`);
  expect(withoutRemoteSuperclass(classWith('java/rmi/server/UnicastRemoteObject'))).toEqual(
    classWith('java/lang/Object'),
  );
  expect(withoutRemoteSuperclass(classWith('java/lang/Object'))).toBeUndefined();
});

/** For each JVM that searches the named module: the addresses that it listens on. */
function listenersOf(module) {
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!readFileSync(`/proc/${pid}/cmdline`, 'utf8').match(`tlc2.TLC\0.*${module}`)) return [];
      const open = readdirSync(`/proc/${pid}/fd`).map((fd) => readlinkSync(`/proc/${pid}/fd/${fd}`));
      // It has a file of states open only once the search has begun.
      if (!open.some((target) => target.endsWith('.st'))) return [];
      const sockets = readdirSync(`/proc/${pid}/net`)
        .filter((name) => /^tcp6?$/.test(name))
        .flatMap((name) => readFileSync(`/proc/${pid}/net/${name}`, 'utf8').split('\n'))
        .map((row) => row.trim().split(/\s+/));
      return [sockets.filter((row) => row[3] === LISTEN && open.includes(`socket:[${row[9]}]`)).map((row) => row[1])];
    } catch {
      return [];
    }
  });
}

test.for(['TLA2TOOLS_JAR', 'TLC_174_JAR'])(
  'a search by the TLC in %s listens on no port',
  async (variable, context) => {
    if (process.platform !== 'linux') context.skip('it reads /proc');
    if (variable === 'TLC_174_JAR' && !process.env[variable]) context.skip('TLC_174_JAR is not set');
    const name = `Listens${process.pid}`;
    const body =
      "EXTENDS Naturals\nVARIABLE n\nInit == n = 0\nNext == n' \\in {(n + 1) % 200000, (2 * n) % 7}\nInv == n >= 0";
    const cwd = folderWith({ [`${name}.tla`]: tla(name, body), [`${name}.cfg`]: 'INIT Init NEXT Next INVARIANT Inv' });

    const seen = [];
    const looking = setInterval(() => seen.push(...listenersOf(name)), 25);
    const env = { TLA2TOOLS_JAR: process.env[variable] };
    const result = await rsmJson(['check', `${name}.tla`], { cwd, env }).finally(() => clearInterval(looking));
    skipIfMissing(context, result);
    expect(result.verdict).toBe('PASS');
    expect(seen).not.toHaveLength(0);
    expect(seen.flat()).toEqual([]);
  },
);
