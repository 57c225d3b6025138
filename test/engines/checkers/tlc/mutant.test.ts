import { beforeAll, expect, test } from 'vitest';
import { Sources } from '../../../../engines/kit/sources.js';
import { configText } from '../../../../engines/languages/tla/config.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { narrowedTo, withoutAsserts } from '../../../../engines/languages/tla/narrow.js';
import { folderWith } from '../../../support/cli.js';
import { onRealEngine } from '../../../support/engines.js';

beforeAll(loadGrammar);

/** Whatever breaks `Shadowed` breaks `Off` first. */
const PROPERTIES = String.raw`Off == ~on
Shadowed == on => FALSE
Tautology == on \/ ~on`;
const CONFIG = 'SPECIFICATION Spec\nINVARIANTS Off Tautology\nINVARIANT Shadowed\n';
const MODELS = {
  'TLA+': String.raw`VARIABLE on
Spec == on = FALSE /\ [][UNCHANGED on]_on`,
  PlusCal: String.raw`(* --algorithm Lamp { variable on = FALSE; { a: skip } } *)`,
};
const filesOf = (model: string, config = CONFIG) => ({
  'Lamp.tla': `---- MODULE Lamp ----\nEXTENDS TLC\n${model}\n${PROPERTIES}\n====\n`,
  'Lamp.cfg': config,
});

function modelOf(files: Record<string, string>) {
  const sources = new Sources(files);
  return loadModel(sources.read('Lamp.tla'), { sources, libraries: [] });
}

test('a model narrowed to one property keeps its constraints, and loses its other checks', () => {
  const model = modelOf(filesOf(MODELS['TLA+'], `${CONFIG}CHECK_DEADLOCK TRUE CONSTRAINT Off PROPERTY Live Other`));
  const wordsOf = (only: string) => configText(narrowedTo(model, only).config).trim().replace(/\s+/g, ' ');
  expect(wordsOf('Off')).toBe('SPECIFICATION Spec CONSTRAINT Off INVARIANT Off CHECK_DEADLOCK FALSE');
  expect(wordsOf('Live')).toBe('SPECIFICATION Spec CONSTRAINT Off PROPERTY Live CHECK_DEADLOCK FALSE');
});

test('asserts are switched off only where there are some', () => {
  const plain = modelOf(filesOf(MODELS['TLA+']));
  expect(withoutAsserts(plain)).toBe(plain);
  const asserting = modelOf(filesOf(`${MODELS['TLA+']} /\\ Assert(~on, "lit")`));
  expect(configText(withoutAsserts(asserting).config)).toContain('Assert <- RsmNoAssert');
});

test.for(Object.entries(MODELS))('in %s, only a tautology is hollow', async ([, model], context) => {
  const result = await onRealEngine(context, ['mutate', 'Lamp.tla'], { cwd: folderWith(filesOf(model)) });
  expect(result.exitCode).toBe(3);
  expect(result.properties).toMatchObject([
    { name: 'Off', kills: 1 },
    { name: 'Tautology', kills: 0 },
    { name: 'Shadowed', kills: 1 },
  ]);
});

test('an assert does not hide a property, and alone it has the credit', async (context) => {
  const model = '(* --algorithm Lamp { variables on = ("a" = "b"), go = FALSE; { a: assert ~go; on := go } } *)';
  for (const [config, name] of [
    ['SPECIFICATION Spec INVARIANT Off', 'Off'],
    ['SPECIFICATION Spec', 'Assert'],
  ]) {
    const cwd = folderWith(filesOf(model, config));
    expect((await onRealEngine(context, ['mutate', 'Lamp.tla'], { cwd })).properties).toMatchObject([
      { name, kills: 1 },
    ]);
  }
});
