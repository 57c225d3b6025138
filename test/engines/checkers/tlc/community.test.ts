import { cpSync, existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { zipSync } from 'fflate';
import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { classPathOf } from '../../../../engines/checkers/tlc/class-path.js';
import { shortfallWithoutJava } from '../../../../engines/checkers/tlc/community/without-java.js';
import { isPure } from '../../../../engines/checkers/tlc/inputs.js';
import { Sources } from '../../../../engines/kit/sources.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { installedCopies } from '../../../../install/layout.js';
import { locateTool } from '../../../../src/run/tools.js';
import { folderWith, rsmJson } from '../../../support/cli.js';
import { skipIfMissing } from '../../../support/engines.js';
import { checkOnTlc, tla, tlaModel } from '../../../support/tla.js';

beforeAll(loadGrammar);
afterEach(() => vi.unstubAllEnvs());

describe('the class path', () => {
  const jarOf = (...names) =>
    zipSync(Object.fromEntries(names.map((name) => [`tlc2/${name}.class`, new Uint8Array()])));
  const NEW_TLC = jarOf('value/impl/KSubsetValue');
  const OLD_TLC = jarOf('TLC');
  const COMMUNITY = jarOf('overrides/FiniteSetsExt', 'overrides/TLCOverrides');
  const BITWISE = tla('Bitwise', 'Not(a) == 1 - a');

  test.for([
    ['a module with Java code', {}, ['CommunityModules-deps.jar']],
    ['no such module', { 'M.tla': tla('M', 'EXTENDS Naturals') }, []],
    ['TLC 1.7.4', { 'tlc/tla2tools.jar': OLD_TLC }, []],
    [
      'a copy of the module',
      { 'Bitwise.tla': BITWISE.replace(' - ', ' (* less *) - ') },
      ['CommunityModules-deps.jar'],
    ],
    ['an own module of that name', { 'Bitwise.tla': tla('Bitwise', 'Not(a) == 255 - a') }, []],
    [
      'a copy with more in it',
      { 'Bitwise.tla': BITWISE.replace('====', 'Mine == 1\n====') },
      ['CommunityModules-deps.jar'],
    ],
    ["the user's jar", { 'own.jar': COMMUNITY }, ['own.jar']],
    ["the user's jar on TLC 1.7.4", { 'own.jar': COMMUNITY, 'tlc/tla2tools.jar': OLD_TLC }, []],
    ["a jar beside TLC's", { 'tlc/CommunityModules-deps.jar': COMMUNITY }, []],
  ])('with %s', async ([, files, expected]) => {
    const folder = folderWith({
      'M.tla': tla('M', 'EXTENDS Bitwise'),
      'M.cfg': 'INIT Init',
      'tlc/tla2tools.jar': NEW_TLC,
      'modules/Bitwise.tla': BITWISE,
      'modules/rsm-receipt.json': '{}',
      'community-modules-deps-2025.09/CommunityModules-deps.jar': COMMUNITY,
      'community-modules-deps-2025.09/rsm-receipt.json': '{}',
      ...files,
    });
    vi.stubEnv('RSM_TOOLS_DIR', folder);
    const libraries = ['own.jar', 'modules'].map((name) => join(folder, name)).filter(existsSync);
    const job = { sources: new Sources(), libraries, locate: locateTool };
    const model = loadModel(job.sources.read(join(folder, 'M.tla')), job);
    const found = await classPathOf(job, model, { path: join(folder, 'tlc/tla2tools.jar'), version: null });
    expect(found.libraries.map((path) => basename(path))).toEqual(expected);
  });

  test.for([
    ['the code of CommunityModules', COMMUNITY, 'Naturals', true],
    ['that code and a module that writes', COMMUNITY, 'CSV', false],
    ['other code', jarOf('overrides/TLCOverrides', 'overrides/Mine'), 'Naturals', false],
  ])('a named jar with %s decides whether a search may be started twice', ([, jar, extended, expected]) => {
    const files = { 'M.tla': tla('M', `EXTENDS ${extended}`), 'M.cfg': 'INIT Init', 'CSV.tla': tla('CSV', '') };
    const folder = folderWith({ ...files, 'own.jar': jar });
    const task = { sources: new Sources(), libraries: [join(folder, 'own.jar')], flags: [] };
    expect(isPure(loadModel(task.sources.read(join(folder, 'M.tla')), task), task)).toBe(expected);
  });
});

test.for([
  ['Inv == CSVWrite("", <<>>, "")', 1],
  ['Inv == TRUE\nASSUME CSVWrite("", <<>>, "")', 1],
  ['Inv == TRUE\nUnused == CSVWrite("", <<>>, "")', 0],
])('without the Java, %s has %i gaps', ([body, count]) => {
  const model = tlaModel({ M: `EXTENDS CSV\n${body}`, CSV: 'CSVWrite(a, b, c) == TRUE' }, 'INVARIANT Inv');
  expect(shortfallWithoutJava(model, {}).gaps).toHaveLength(count);
});

describe.for(['with', 'without'])('the installed modules, %s their Java code', (java) => {
  /** The environment that has them so, or a named skip. */
  async function environment(context) {
    const [[modules], [jar]] = ['community-modules', 'community-modules-deps'].map(installedCopies);
    if (!modules || !jar) context.skip('community-modules is not installed');
    const [tlc] = (await rsmJson(['doctor', 'tlc'])).engines;
    if (tlc.status === 'MISSING')
      skipIfMissing(context, { reason: 'engine-missing', engine: tlc, message: tlc.problem });
    if (java === 'with' && tlc.version === '1.7.4') context.skip('TLC 1.7.4 cannot load that code');
    if (java === 'with') return {};
    const tools = folderWith();
    cpSync(modules.path, join(tools, basename(modules.path)), { recursive: true });
    return { RSM_TOOLS_DIR: tools, TLA2TOOLS_JAR: tlc.path, JAVA_BIN: tlc.java.path };
  }
  const check = async (context, imports, claims) => {
    const assumed = claims.map((claim) => `ASSUME ${claim}`).join('\n');
    const M = `EXTENDS Integers, Sequences, ${imports}\nVARIABLE x\nInit == x = 0\nNext == x' = 1 - x\nInv == x < 2\nDigits(a, b) == 10 * a + b\n${assumed}`;
    return checkOnTlc(context, { M }, 'INIT Init NEXT Next INVARIANT Inv', { env: await environment(context) });
  };

  test('give the values of that code', async (context) => {
    const result = await check(context, 'SequencesExt, BagsExt, UndirectedGraphs', [
      'SelectInSubSeq(<<0, 1, 0, 0, 0>>, 2, 4, LAMBDA e : e = 0) = 3',
      'SelectLastInSubSeq(<<0, 1, 0, 0, 0>>, 2, 4, LAMBDA e : e = 0) = 4',
      'SelectInSubSeq(<<0, 1>>, 2, 2, LAMBDA e : e = 0) = 0',
      'AllSubSeqs(<<2, 1>>) = {<<>>, <<2>>, <<1>>, <<2, 1>>}',
      'FoldSet(LAMBDA e, sum : Digits(sum, e), 9, {3, 1, 2}) = 9123',
      'FoldSeq(LAMBDA e, sum : Digits(sum, e), 9, <<3, 1, 2>>) = 9312',
      'FoldFunctionOnSet(LAMBDA e, sum : Digits(sum, e), 9, <<3, 1, 2>>, {1, 3}) = 932',
      'FoldBag(Digits, 9, <<2, 1, 3>>) = 9112333',
      'ConnectedComponents([node |-> 1..5, edge |-> {{1, 3}, {3, 4}, {5}}]) = {{1, 3, 4}, {2}, {5}}',
      '{n \\in 0..4 : AreConnectedIn(n, 1, [node |-> 1..4, edge |-> {{1, 3}, {3, 4}}])} = {1, 3, 4}',
    ]);
    expect(result.verdict, result.message).toBe('PASS');
  });

  test('a negative number in Bitwise', async (context) => {
    const { reason } = await check(context, 'Bitwise', ['(5 | 2) = 7', '(5 | -1) = -1']);
    expect(reason).toBe(java === 'with' ? 'verified' : 'unsupported');
  });

  test('CSVWrite writes, or there is no PASS', async (context) => {
    const file = join(folderWith(), 'out.csv');
    const result = await check(
      context,
      'CSV',
      [file, 'lost.csv'].map((path) => `CSVWrite("%1$s", <<7>>, "${path}")`),
    );
    if (java === 'without')
      expect(result).toMatchObject({ verdict: 'UNPROVEN', message: expect.stringContaining('CSVWrite') });
    else
      expect([result.verdict, readFileSync(file, 'utf8'), result.warnings]).toEqual([
        'PASS',
        '7\n',
        [expect.stringContaining('lost.csv')],
      ]);
  });
});
