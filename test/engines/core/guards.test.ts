import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Explainer } from '../../../engines/core/explain/index.js';
import { stateFromItf } from '../../../engines/core/explain/itf.js';
import { itfInteger } from '../../../engines/kit/itf.js';
import { loadGrammar } from '../../../engines/languages/tla/grammar.js';
import { sentenceOf } from '../../../src/report/why.js';
import { folderWith } from '../../support/cli.js';
import { tla } from '../../support/tla.js';
import { checkOf } from '../languages/tla/lower/checked.js';

beforeAll(loadGrammar);

function blocked(definitions, x, action) {
  const body = `EXTENDS Integers\nVARIABLE x\nInit == x = 0\n${definitions}`;
  const folder = folderWith({ 'M.tla': tla('M', body), 'M.cfg': 'INIT Init\nNEXT Next' });
  const { program } = checkOf(join(folder, 'M.tla')).system;
  const state = stateFromItf(program, { x: itfInteger(x) });
  return new Explainer(program).blocked(state, action)?.map((each) => `${each.action}: ${sentenceOf(each)}`);
}

describe('the guards that block the actions in a state', () => {
  const UP_AND_DOWN = "Up == x < 2 /\\ x' = x + 1\nDown == x > 0 /\\ x' = x - 1\n";

  test('leave out an action that can be taken', () => {
    expect(blocked(`${UP_AND_DOWN}Next == Up \\/ Down`, 0)).toEqual(['Down: x > 0 is false: 0 > 0']);
    expect(blocked(`${UP_AND_DOWN}Next == Up \\/ Down`, 0, 'Up')).toEqual([]);
  });

  test('start with the one that a pick came furthest to', () => {
    expect(blocked("Take(n) == n > 1 /\\ x >= n /\\ x' = x - n\nNext == \\E k \\in 1..2 : Take(k)", 1)).toEqual([
      'Take: x >= n is false for n = 2: 1 >= 2',
      'Take: n > 1 is false for n = 1: 1 > 1',
    ]);
  });

  test('include one that stands before the action, or after it', () => {
    expect(blocked(`${UP_AND_DOWN}Next == x # 1 /\\ (Up \\/ Down)`, 1)).toEqual([
      'Up: x # 1 is false: 1 /= 1',
      'Down: x # 1 is false: 1 /= 1',
    ]);
    expect(blocked(`${UP_AND_DOWN}Next == (Up \\/ Down) /\\ x' > 0`, 1)).toEqual(["Down: x' > 0 is false: 0 > 0"]);
  });

  test('include the condition that leads to another branch', () => {
    expect(blocked(`${UP_AND_DOWN}Next == IF x < 5 THEN Up ELSE Down`, 1)).toEqual(['Down: x < 5 is true: 1 < 5']);
  });

  test('include an empty set to pick from', () => {
    expect(blocked("Drop(n) == x' = n\nNext == \\E n \\in 1..x : Drop(n)", 0)).toEqual(['Drop: 1..x is empty']);
    expect(blocked("Next == x' \\in 1..x", 0)).toEqual(['Next: 1..x is empty']);
  });

  test('are given for an action that only groups others', () => {
    expect(blocked(`${UP_AND_DOWN}Back == Down \\/ (x = 7 /\\ x' = 0)\nNext == Up \\/ Back`, 0, 'Back')).toEqual([
      'Back: x > 0 is false: 0 > 0',
      'Back: x = 7 is false: 0 = 7',
    ]);
  });

  test('are still given for the other actions where one has no value', () => {
    const definitions = `${UP_AND_DOWN}Split == 1 \\div x > 0 /\\ x' = 0\nNext == Split \\/ Down`;
    expect(blocked(definitions, 0)).toEqual(['Down: x > 0 is false: 0 > 0']);
    expect(blocked(definitions, 0, 'Split')).toBeUndefined();
  });

  test('are unknown where the step takes too long', () => {
    expect(blocked("Next == \\E a, b, c \\in 1..1000 : a + b + c = x /\\ x' = 0", 0)).toBeUndefined();
  });
});
