import { chmodSync, existsSync, linkSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chooseToolchain } from '../../../../engines/checkers/lean/elan.js';
import { comments, findExit } from '../../../../engines/languages/lean/source.js';
import { LEAN_PASS } from '../../../../selftest/lean.js';
import { readHeader } from '../../../../src/spec/header.js';
import { folderWith, ROOT, rsmJson, shellScript, stubbed } from '../../../support/cli.js';
import { CASES } from '../../../support/corpus.js';
import { onRealEngine } from '../../../support/engines.js';
import { recordingsOf, replay } from '../../../support/recording.js';

const TRUE = 'theorem safe : 1 < 2 := by decide\n';

function replayed(name, args?) {
  const testCase = CASES.find(({ id }) => id === `lean/${name}`);
  return replay({ ...testCase, args: args ?? testCase.args }, recordingsOf(testCase)[0].runs);
}

describe('results', () => {
  test.for([
    ['namespaced-private', ['Queue.Laws.append_empty', 'Queue.Laws.size_kept', 'Queue.Laws.«one is positive»']],
    ['module-file', ['double_zero', 'double_even']],
    ['ordinary-development', ['Tree.mirror_mirror', 'two_even', 'halvings_zero', 'stored']],
  ])("%s lists the author's theorems in order", async ([name, theorems]) => {
    expect(await replayed(name)).toMatchObject({
      method: 'proof',
      engine: { name: 'lean', version: '4.33.0' },
      properties: theorems.map((each) => ({ name: each, status: 'holds' })),
    });
  });

  test('a refutation tells the false theorem from the true and the unproved', async () => {
    expect(await replayed('refuted-private-polymorphic')).toMatchObject({
      trace: null,
      location: { line: 8 },
      properties: [
        { name: 'Shelf.empty', status: 'holds' },
        { name: 'Shelf.wrong_turn', status: 'unknown' },
        { name: 'Shelf.holds_two', status: 'violated' },
      ],
    });
  });

  test.for([
    ['custom-axiom', /no_skew rests on the axiom clocks_agree/, 3],
    ['native-decide', /sum_to_99 rests on native_decide, which trusts compiled code/, 1],
    ['admit-in-lemma', /Bank.sub_add, Bank.refund_restores rests on sorry/, 3],
    ['sorry-in-example', /line 3 rests on sorry/, 3],
    ['import-missing', /Mathlib cannot be found/, 1],
    ['exit-before-theorem', /#exit/, 3],
    ['proof-fails', /rfl/, 2],
    ['heartbeat-limit', /maxHeartbeats/, 2],
  ])("%s names the cause and the user's line", async ([name, cause, line]) => {
    const { message, location, spec } = await replayed(name);
    expect(message).toMatch(cause);
    expect(location).toMatchObject({ file: spec, line });
  });
});

describe('axiom flags', () => {
  test('a pass names each extra axiom that it used, and no other', async () => {
    const args = ['--allow-axiom', 'digest_zero,unused', '--allow-axiom=digest_injective'];
    const { verdict, warnings } = await replayed('axiom-allowed', args);
    expect(verdict).toBe('PASS');
    expect(warnings.toSorted()).toEqual([
      'only_zero rests on the axiom digest_injective, by --allow-axiom',
      'only_zero rests on the axiom digest_zero, by --allow-axiom',
    ]);
  });

  test.for([
    ['axiom-allowed', '--allow-axiom digest_zero', 'axiom-not-allowed'],
    ['lookalike-axiom', '--allow-axiom propext', 'axiom-not-allowed'],
    ['standard-axioms', '--forbid-axiom propext --allow-axiom propext', 'axiom-not-allowed'],
    ['sorry-plain', '--allow-axiom sorryAx', 'bad-usage'],
    ['sorry-plain', '--allow-axiom=a,sorryAx', 'bad-usage'],
    ['sorry-plain', '--allow-axiom', 'bad-usage'],
    ['sorry-plain', '--allow-axiom=', 'bad-usage'],
    ['standard-axioms', '--forbid-axiom choice', 'bad-usage'],
    ['standard-axioms', '-o elsewhere.olean', 'bad-usage'],
    ['standard-axioms', '-DmaxRecDepth=9', 'unvetted-argument'],
  ])('%s with %s is %s', async ([name, args, reason]) => {
    expect(await replayed(name, args.split(' '))).toMatchObject({ reason });
  });

  test('a file cannot grant itself an axiom', async () => {
    const cwd = folderWith({ 'A.lean': `-- CHECK-ARGS: --allow-axiom oracle\n${TRUE}` });
    expect(await rsmJson(['check', 'A.lean'], { cwd, env: stubbed(LEAN_PASS) })).toMatchObject({
      reason: 'bad-header',
    });
  });
});

describe('source', () => {
  test.for(['-- EXPECT: VIOLATION', '--EXPECT: VIOLATION', '/- EXPECT: VIOLATION -/', '/-!\nEXPECT: VIOLATION\n-/'])(
    '%j is a directive',
    (text) => {
      expect(readHeader({ path: 'A.lean', text }, comments)).toMatchObject({
        directives: [{ name: 'EXPECT', value: 'VIOLATION' }],
      });
    },
  );

  test.for([
    ['def a := 1 #exit', 1],
    ['def q := \'"\'\n#exit\ndef r := "x"', 2],
    ['def s := "/-"\n#exit', 2],
    ['/- /- -/ -/\n#exit', 2],
    ['/- /- -/ #exit -/', undefined],
    ['def s := r#"a " #exit"#', undefined],
    ['def «#exit» := "\\" #exit"', undefined],
    ['#exit_code', undefined],
  ])('in %j, #exit is on line %s', ([text, line]) => {
    expect(findExit({ path: 'A.lean', text })?.line).toBe(line);
  });
});

describe('toolchains', () => {
  const release = (name) => `leanprover--lean4---${name}`;
  const NIGHTLY = 'leanprover--lean4-nightly---nightly-2026-01-02';
  const FOLDERS = [release('v4.9.0'), release('v4.33.0'), release('v4.34.0-rc1'), NIGHTLY, 'linked'];

  test.for([
    ['leanprover/lean4:v4.9.0', release('v4.9.0')],
    ['4.9.0', release('v4.9.0')],
    ['stable', release('v4.33.0')],
    ['leanprover/lean4:nightly-2026-01-02', NIGHTLY],
    ['linked', 'linked'],
    ['leanprover/lean4:v4.10.0', undefined],
    ['..', undefined],
  ])('%s is in %s', ([wanted, folder]) => {
    expect(chooseToolchain(wanted, FOLDERS)).toBe(folder);
  });

  test.for([
    [undefined, 'verified'],
    ['leanprover/lean4:v4.33.0', 'verified'],
    ['leanprover/lean4:v4.10.0', 'engine-missing'],
  ])("with the pin %s the result is %s, and elan's proxy never runs", async ([pin, reason]) => {
    const env = stubbed(LEAN_PASS);
    const installed = `toolchains/${release('v4.33.0')}/bin/lean`;
    const home = folderWith({
      'bin/elan': '#!/bin/sh\n: > "$ELAN_HOME/ran"\n',
      'settings.toml': 'default_toolchain = "stable"\n',
      [installed]: readFileSync(env.LEAN_BIN),
    });
    for (const name of ['bin/elan', installed]) chmodSync(join(home, name), 0o755);
    linkSync(join(home, 'bin/elan'), join(home, 'bin/lean'));
    const result = await rsmJson(['check', 'proofs/A.lean'], {
      cwd: folderWith({ 'proofs/A.lean': TRUE, ...(pin && { 'lean-toolchain': `${pin}\n` }) }),
      env: { ...env, LEAN_BIN: '', PATH: join(home, 'bin'), ELAN_HOME: home, ELAN_TOOLCHAIN: '' },
    });
    expect(result).toMatchObject({ reason, warnings: [] });
    expect(existsSync(join(home, 'ran'))).toBe(false);
  });

  test('a Lean other than the pinned one draws a warning', async () => {
    const cwd = folderWith({ 'A.lean': TRUE, 'lean-toolchain': 'leanprover/lean4:v4.9.0\n' });
    expect(await rsmJson(['check', 'A.lean'], { cwd, env: stubbed(LEAN_PASS) })).toMatchObject({
      verdict: 'PASS',
      warnings: ['lean-toolchain asks for Lean 4.9.0, but 4.33.0 ran'],
    });
  });

  test('LEAN_PATH reaches no process', async () => {
    const env = stubbed(LEAN_PASS);
    const LEAN_BIN = shellScript(`[ -z "$LEAN_PATH" ] && exec "${env.LEAN_BIN}" "$@"`);
    const options = { cwd: folderWith({ 'A.lean': TRUE }), env: { ...env, LEAN_BIN, LEAN_PATH: folderWith() } };
    expect(await rsmJson(['check', 'A.lean'], options)).toMatchObject({ verdict: 'PASS' });
  });
});

describe('real Lean', () => {
  test.for([
    ['seat-limit.lean', 'holds'],
    ['seat-limit-buggy.lean', 'violated'],
  ])('in the example %s, never_oversold %s', async ([name, status], context) => {
    const { properties } = await onRealEngine(context, ['check', join('docs/examples', name)], { cwd: ROOT });
    expect(properties).toEqual([{ name: 'never_oversold', status }]);
  });

  test('a file that never finishes stops at the time limit', async (context) => {
    const cwd = folderWith({ 'A.lean': `${TRUE}#eval IO.sleep 600000\n` });
    const result = await onRealEngine(context, ['check', 'A.lean', '--timeout', '2s'], { cwd });
    expect(result).toMatchObject({ verdict: 'UNPROVEN', reason: 'timeout' });
  });

  test('a compiled file cannot be imported by its path, which would skip its replay', async (context) => {
    const cwd = folderWith({ 'Outside.lean': TRUE });
    const compile = `#eval do discard <| IO.Process.run { cmd := (← IO.appPath).toString, args := #["-o", "Outside.olean", "Outside.lean"], cwd := some "${cwd}" }\n`;
    const specs = folderWith({
      'First.lean': TRUE + compile,
      'Second.lean': `import «${cwd}/Outside»\ntheorem again : 1 < 2 := safe\n`,
    });
    expect(await onRealEngine(context, ['check', 'First.lean'], { cwd: specs })).toMatchObject({ verdict: 'PASS' });
    expect(await onRealEngine(context, ['check', 'Second.lean'], { cwd: specs })).toMatchObject({
      verdict: 'ERROR',
      message: expect.stringContaining("not a module of Lean's own library"),
    });
  });

  test('doctor finds it in order', async (context) => {
    await onRealEngine(context, ['check', 'A.lean'], { cwd: folderWith({ 'A.lean': 'import Absent\n' }) });
    expect(await rsmJson(['doctor', 'lean'])).toMatchObject({ exitCode: 0, engines: [{ status: 'OK' }] });
  });
});
