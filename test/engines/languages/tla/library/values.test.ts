/** The library's operators give, with no Java, the values that were recorded from TLC and its Java code. */
import { beforeAll, describe, expect, test } from 'vitest';
import { ModelCheck } from '../../../../../engines/checkers/builtin/model-check.js';
import { asFailure } from '../../../../../engines/core/ir/failure.js';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { BASIC_MODULES } from '../../../../../engines/languages/tla/lower/library/standard.js';
import { LIBRARY, operatorsOf } from '../../../../../engines/languages/tla/lower/library/index.js';
import { tla } from '../../../../support/tla.js';
import { CASES, ERROR, GROUPS, lowered, specWith } from './cases.js';

let system;

beforeAll(async () => {
  await loadGrammar();
  const files = specWith('TLC', ({ name, value }, use) =>
    value === ERROR ? `PrintT(${use})` : `LET In == INSTANCE Recorded IN ${use} = In!${name}`,
  );
  // In a module that is read last, the values do not change the order of the strings. No literal is the least integer.
  const values = CASES.filter(({ value }) => value !== ERROR).map(({ name, value }) => `${name} == ${value}`);
  const recorded = ['EXTENDS TLC, Integers', ...values].join('\n').replaceAll('-2147483648', '(-2147483647 - 1)');
  system = new ModelCheck(lowered({ ...files, 'Recorded.tla': tla('Recorded', recorded) })).system;
});

function outcomeOf(each) {
  try {
    return system.conditions.holds(system.program.assumptions[CASES.indexOf(each)]);
  } catch (error) {
    return asFailure(error).message;
  }
}

for (const { heading, cases } of GROUPS) {
  describe(heading[0], () => {
    test.for(cases)('$expression', (each) => {
      expect(outcomeOf(each), each.expression).toEqual(each.value === ERROR ? expect.any(String) : true);
    });
  });
}

test('every operator that is written in TLA+ has a recorded value', () => {
  const used = new Set(
    GROUPS.flatMap(({ heading, cases }) =>
      [...heading, ...cases.map((each) => each.expression)].join(' ').match(/\w+/g),
    ),
  );
  // TLC cannot evaluate these with the modules that rsm installs, so modules.test.ts has them.
  const elsewhere = /^(Apalache|BagsTheorems|FiniteSetsExt_theorems_proofs)$/;
  const modules = [...Object.keys(BASIC_MODULES), ...LIBRARY.keys()].filter((name) => !elsewhere.test(name));
  expect(modules.flatMap(operatorsOf).filter((name) => !used.has(name))).toEqual(['IsWellFoundedOn']);
});
