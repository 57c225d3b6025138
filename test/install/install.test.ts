import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { execa } from 'execa';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { locateJar } from '../../engines/checkers/tlc/command.js';
import { failureOf } from '../../install/failure.js';
import { PINS } from '../../install/pins.js';
import { locateTool } from '../../src/run/tools.js';
import { bare, folderWith, ROOT, rsm, rsmJson, shellScript } from '../support/cli.js';
import { archiveOf, listening, makeCertificate, releaseServer, sha256 } from '../support/release-server.js';

const TOP = 'fizzbee-v0.5.2-linux_x86';
const ENTRIES = [
  { path: `${TOP}/`, type: 'Directory', mode: 0o555 },
  { path: `${TOP}/fizz`, mode: 0o755, content: '#!/bin/sh\n' },
  { path: `${TOP}/fizz.env`, content: randomBytes(200_000) },
  { path: `${TOP}/parser/runfiles/env`, type: 'SymbolicLink', linkpath: '../../fizz.env' },
  { path: `${TOP}/fizzbee`, type: 'Link', linkpath: `${TOP}/fizz` },
];
const ARCHIVE = archiveOf(ENTRIES);
const NO_PROXIES = {
  HTTPS_PROXY: undefined,
  https_proxy: undefined,
  HTTP_PROXY: undefined,
  http_proxy: undefined,
  NO_PROXY: undefined,
  no_proxy: undefined,
};

let certificate, installer;
beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'rsm-test-'));
  certificate = makeCertificate(folder);
  installer = join(folder, 'installer.mjs');
  const banner = { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" };
  buildSync({
    entryPoints: [join(ROOT, 'test/support/installer.ts')],
    outfile: installer,
    bundle: true,
    platform: 'node',
    format: 'esm',
    banner,
  });
  return () => rmSync(folder, { recursive: true });
});

/** FizzBee's real pin, but for its address and digest. */
async function setUp({ archive = ARCHIVE, digest = sha256(archive), mishaps = [] } = {}) {
  const server = await releaseServer(certificate, archive, mishaps);
  const real = PINS.find(({ name }) => name === 'fizzbee');
  const file = { ...real.files['linux-x64'], url: `${server.url}/releases/${TOP}.tar.gz`, sha256: digest };
  const tools = join(folderWith(), 'tools');
  const start = (options = {}, env = {}) =>
    execa(
      process.execPath,
      [installer, JSON.stringify({ pin: { ...real, files: { 'linux-x64': file } }, tools, ...options })],
      {
        env: { ...NO_PROXIES, NODE_EXTRA_CA_CERTS: certificate.path, ...env },
        reject: false,
      },
    );
  const install = async (options, env) => JSON.parse((await start(options, env)).stdout);
  const leftovers = () => [
    ...readdirSync(tools).filter((name) => name !== '.staging'),
    ...readdirSync(join(tools, '.staging')),
  ];
  return { ...server, tools, top: join(tools, real.folder, TOP), start, install, leftovers };
}

const status =
  (code, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end();
const half = (then) => (response) => {
  response
    .writeHead(200, { 'content-length': ARCHIVE.length })
    .write(ARCHIVE.subarray(0, 100_000), () => then(response));
};
const cut = half((response) => setTimeout(() => response.destroy(), 200));

describe('a file that is known by its git blob id', () => {
  const real = PINS.find(({ name }) => name === 'tlc');
  const installing = async (content) => {
    const { install, url, ...rest } = await setUp({ archive: Buffer.from(content) });
    // What `git hash-object` gives for "hello\n".
    const any = { ...real.files.any, url: `${url}/tla2tools.jar`, gitBlob: 'ce013625030ba8dba906f756967f9e9ca394464a' };
    return { ...rest, install: (options) => install({ pin: { ...real, files: { any } }, ...options }) };
  };

  test('is installed once', async () => {
    const { install, requests } = await installing('hello\n');
    const { status, path } = await install();
    expect([status, readFileSync(path, 'utf8')]).toEqual(['installed', 'hello\n']);
    expect([(await install()).status, requests.length]).toEqual(['present', 1]);
  });

  test('is refused if it differs', async () => {
    const { install, leftovers } = await installing('hullo\n');
    expect((await install()).problem).toContain('expected git blob ce0136');
    expect(leftovers()).toEqual([]);
  });

  test('shares a folder with the older jar', async () => {
    const { install } = await installing('');
    const from = folderWith({ 'tla2tools.jar': 'older', 'tla2tools-2026.03.jar': 'hello\n' });
    expect((await install({ from })).status).toBe('installed');
  });
});

test('the newer TLC comes first, except in a distributed search', () => {
  const files = ['2026.03', '1.7.4'].flatMap((version) =>
    ['tla2tools.jar', 'rsm-receipt.json'].map((name) => [`tlc-${version}/${name}`, '']),
  );
  vi.stubEnv('RSM_TOOLS_DIR', folderWith(Object.fromEntries(files)));
  vi.stubEnv('TLA2TOOLS_JAR', '');
  const versions = [false, true].map((distributed) => locateJar({ locate: locateTool }, { distributed }).version);
  vi.unstubAllEnvs();
  expect(versions).toEqual(['2026.03', '1.7.4']);
});

describe('a good install', () => {
  test('keeps run bits and inner links, and a second run makes no request', async () => {
    const { install, requests, top, leftovers } = await setUp({ mishaps: [status(302, { location: '/cdn/file' })] });
    expect(await install()).toMatchObject({ status: 'installed', path: join(top, 'fizz') });
    expect(['fizz', 'fizzbee', 'fizz.env'].map((name) => statSync(join(top, name)).mode & 0o100)).toEqual([
      0o100, 0o100, 0,
    ]);
    expect(readlinkSync(join(top, 'parser/runfiles/env'))).toBe('../../fizz.env');
    expect(leftovers()).toEqual(['fizzbee-0.5.2']);

    expect(await install()).toMatchObject({ status: 'present' });
    expect(requests.map(({ url }) => url)).toEqual([`/releases/${TOP}.tar.gz`, '/cdn/file']);
  });

  test.for([
    ['a changed file', (top) => writeFileSync(join(top, 'fizz'), '#!/bin/zz\n')],
    ['a missing file', (top) => rmSync(join(top, 'fizz.env'))],
    ['a lost run bit', (top) => chmodSync(join(top, 'fizz'), 0o644)],
    ['a missing receipt', (top) => rmSync(join(top, '..', 'rsm-receipt.json'))],
  ])('%s is repaired', async ([, damage]) => {
    const { install, top } = await setUp();
    await install();
    damage(top);
    expect([(await install()).status, (await install()).status]).toEqual(['repaired', 'present']);
    expect(readFileSync(join(top, 'fizz'), 'utf8')).toBe('#!/bin/sh\n');
  });

  test('two at once both succeed', async () => {
    const waiting = [];
    const together = (response) => waiting.push(response) === 2 && waiting.forEach((each) => each.end(ARCHIVE));
    const { install, leftovers } = await setUp({ mishaps: [together, together] });
    expect(await Promise.all([install(), install()])).toMatchObject([{ status: 'installed' }, { status: 'installed' }]);
    expect([(await install()).status, leftovers()]).toEqual(['present', ['fizzbee-0.5.2']]);
  });

  test('one that was killed mid-unpack is not used, and is repaired', async () => {
    const many = Array.from({ length: 5000 }, (_, index) => ({ path: `${TOP}/parser/${index}.py`, content: 'pass' }));
    const { start, install, tools, top, leftovers } = await setUp({ archive: archiveOf([...ENTRIES, ...many]) });
    const child = start();
    const area = join(tools, '.staging');
    const unpacking = () =>
      existsSync(area) && readdirSync(area).some((own) => existsSync(join(area, own, 'content', TOP)));
    await vi.waitUntil(unpacking, { timeout: 60_000, interval: 1 });
    child.kill('SIGKILL');
    await child;
    expect(existsSync(top)).toBe(false);
    expect([(await install()).status, leftovers()]).toEqual(['installed', ['fizzbee-0.5.2']]);
  });

  test('a mirror and a folder serve the same file, and credentials are never shown', async () => {
    const { install, requests, url } = await setUp();
    const mirrored = await install({ mirror: `${url.replace('//', '//me:secret@')}/mirror` });
    expect(mirrored).toMatchObject({ status: 'installed', url: `${url}/mirror/${TOP}.tar.gz` });
    const local = await install({ tools: folderWith(), from: folderWith({ [`${TOP}.tar.gz`]: ARCHIVE }) });
    expect(local.status).toBe('installed');
    expect(requests).toMatchObject([{ authorization: `Basic ${btoa('me:secret')}` }]);
  });
});

describe('real networks', () => {
  test.for([
    ['a cut connection', cut, {}],
    ['a stalled connection', half(() => undefined), { stallMs: 1500 }],
  ])('%s is resumed', async ([, mishap, limits]) => {
    const { install, requests } = await setUp({ mishaps: [mishap] });
    expect((await install({ limits })).status).toBe('installed');
    expect(requests.at(-1).range).toMatch(/^bytes=[1-9]\d*-$/);
  });

  test('a server that ignores the range starts the file again', async () => {
    const { install } = await setUp({ mishaps: [cut, (response) => response.end(ARCHIVE)] });
    expect((await install()).status).toBe('installed');
  });

  test('429, 5xx and resets are retried, and a later run resumes what a failed one got', async () => {
    const mishaps = [cut, status(429), status(503), (response) => response.destroy(), status(500)];
    const { install, requests } = await setUp({ mishaps });
    expect(await install()).toMatchObject({
      status: 'failed',
      problem: expect.stringContaining('500'),
      advice: expect.stringContaining('--from'),
    });
    expect((await install()).status).toBe('installed');
    expect(requests[5].range).toBe(requests[1].range);
  });

  test('HTTPS_PROXY is used, unless NO_PROXY says otherwise', async () => {
    const { install, url } = await setUp();
    const tunnels = [];
    const proxy = createServer().on('connect', (request, client) => {
      tunnels.push(request.url);
      const upstream = connect(Number(new URL(url).port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const socket of [client, upstream]) socket.on('error', () => undefined);
      client.pipe(upstream).pipe(client);
    });
    const HTTPS_PROXY = `http://127.0.0.1:${await listening(proxy)}`;
    expect((await install({}, { HTTPS_PROXY })).status).toBe('installed');
    expect((await install({ tools: folderWith() }, { HTTPS_PROXY, NO_PROXY: '127.0.0.1' })).status).toBe('installed');
    expect(tunnels).toEqual([new URL(url).host]);
  });
});

describe('what is refused leaves nothing behind', () => {
  const withEntries = (...entries) => ({ archive: archiveOf([...ENTRIES, ...entries]) });
  const link = (path, linkpath, type = 'SymbolicLink') => ({ path, linkpath, type });

  test.for([
    [
      'a redirect to http',
      { mishaps: [status(302, { location: 'http://127.0.0.1:1/x' })] },
      {},
      /redirects to http:.* is not https/,
    ],
    [
      'a wrong digest',
      { digest: 'ab'.repeat(32) },
      {},
      new RegExp(`expected sha256 ${'ab'.repeat(32)}, got ${sha256(ARCHIVE)}`),
    ],
    ['a missing file', { mishaps: [status(404)] }, {}, /answered 404/],
    ['an entry that climbs out', withEntries({ path: '../../../escaped' }), {}, /leads outside/],
    ['an absolute entry', withEntries({ path: '/escaped' }), {}, /leads outside/],
    ['a symbolic link that leaves', withEntries(link(`${TOP}/out`, '../..')), {}, /leads outside/],
    ['a hard link that leaves', withEntries(link('out', '../x', 'Link')), {}, /leads outside/],
    ['links that leave together', withEntries(link('out', 'here/..'), link('here', '.')), {}, /leads outside/],
    ['a pipe', withEntries({ path: 'pipe', type: 'FIFO' }), {}, /neither a file/],
    ['an archive without its program', { archive: archiveOf([{ path: 'other' }]) }, {}, /does not hold/],
    ['a download past the limit', {}, { limits: { downloadBytes: 1000 } }, /larger than the limit/],
    ['an unpacked size past the limit', {}, { limits: { unpackedBytes: 1000 } }, /more than the limit/],
  ])('%s', async ([, setting, options, problem]) => {
    const { install, leftovers } = await setUp(setting);
    expect(await install(options)).toMatchObject({ status: 'failed', problem: expect.stringMatching(problem) });
    expect(leftovers()).toEqual([]);
  });

  test('an unknown certificate, Windows and a full disk each name the way out', async () => {
    const { install } = await setUp();
    expect((await install({}, { NODE_EXTRA_CA_CERTS: undefined })).advice).toContain('NODE_EXTRA_CA_CERTS');
    expect((await install({ platform: 'win32-x64' })).advice).toContain('WSL');
    expect(failureOf(Object.assign(new Error('write'), { code: 'ENOSPC' }), 'tools').message).toContain('is full');
  });
});

describe('the command', () => {
  const java = (version) => shellScript(`echo 'openjdk version "${version}.0.1"' >&2`);

  test('--dry-run lists the real pins, and Java only where none is new enough', async () => {
    const env = bare();
    const planned = async (version, ...names) =>
      (await rsmJson(['install', '--dry-run', ...names], { env: { ...env, JAVA_BIN: java(version) } })).engines;
    const all = await planned(17);
    expect(all.map(({ name }) => name)).toEqual([
      'quint',
      'fizzbee',
      'tlc',
      'tlaps',
      'community-modules',
      'community-modules-deps',
      'apalache',
      'quint-evaluator',
      'java',
    ]);
    for (const each of all) {
      expect(each).toMatchObject({
        status: 'planned',
        url: expect.stringMatching(/^(https|npm):/),
        ...(['tlc', 'community-modules-deps'].includes(each.name)
          ? { sha256: null, gitBlob: expect.stringMatching(/^[0-9a-f]{40}$/) }
          : { sha256: expect.stringMatching(/^[0-9a-f]{64}$/) }),
      });
    }
    expect((await planned(17, 'tlc')).at(-1).status).toBe('present');
    expect((await planned(21)).at(-1).status).toBe('present');
    expect(readdirSync(env.RSM_TOOLS_DIR)).toEqual([]);
  });

  test("the pinned digests hold against a mirror, and one engine's failure does not stop the next", async () => {
    const { url, requests } = await releaseServer(certificate, ARCHIVE);
    const env = {
      ...bare(),
      ...NO_PROXIES,
      RSM_MIRROR: url,
      NODE_EXTRA_CA_CERTS: certificate.path,
      JAVA_BIN: java(21),
    };
    const { exitCode, stdout } = await rsm(['install', 'fizzbee', 'tlc', 'tlc-1.7.4'], { env });
    expect([exitCode, requests.length]).toEqual([2, 3]);
    expect(stdout).toContain(`expected git blob ${PINS.find(({ name }) => name === 'tlc').files.any.gitBlob}, got `);
    expect(stdout).toContain(
      `expected sha256 ${PINS.find(({ name }) => name === 'tlc-1.7.4').files.any.sha256}, got ${sha256(ARCHIVE)}`,
    );
    expect((await rsm(['install', 'tlc'], { env: { ...env, RSM_MIRROR: 'http://127.0.0.1:1' } })).stdout).toContain(
      'not an https URL',
    );
  });

  test('Quint installs for real from its lockfile, and finds the bug', async () => {
    const options = { cwd: ROOT, env: bare() };
    expect((await rsm(['install', 'quint'], options)).stdout).toMatch(/^quint 0.35.0: installed at /);
    expect((await rsm(['install', 'quint'], options)).stdout).toMatch(/^quint 0.35.0: already at /);
    expect((await rsm(['check', 'examples/role-change-saga-buggy.qnt'], options)).exitCode).toBe(1);
  });

  test('the Java code of CommunityModules is installed with them', async () => {
    const { engines } = await rsmJson(['install', 'community-modules', '--dry-run'], { env: bare() });
    expect(engines.map(({ name }) => name)).toEqual(['community-modules', 'community-modules-deps']);
  });

  test('an engine that has no receipt is not used', async () => {
    const RSM_TOOLS_DIR = folderWith({ 'tlaplus/tla2tools.jar': '', 'tlc-2026.03/tla2tools.jar': '' });
    const { engines } = await rsmJson(['doctor', 'tlc'], { env: { ...bare(), RSM_TOOLS_DIR } });
    expect(engines).toMatchObject([{ status: 'MISSING', fix: expect.stringContaining('rsm install tlc') }]);
  });
});
