import { expect, test, vi } from 'vitest';
import { ownQuint } from '../../../../engines/languages/quint/bundled.js';
import { quintLibrary } from '../../../../engines/languages/quint/library.js';
import { survey } from '../../../../engines/languages/quint/survey.js';

const quint = quintLibrary(ownQuint());
const machine = (rest: string) => `module up {
  const N: int
  var x: int
  action init = x' = 0
  action step = x' = (x + 1) % N
  ${rest}
}
module two { import up(N = 2).* }
module three { import up(N = 3).* }`;

function surveyed(text: string) {
  const parses = vi.spyOn(quint('./parsing/quintParserFrontend'), 'parsePhase1fromText');
  const analyses = vi.spyOn(quint('./quintAnalyzer'), 'analyzeModules');
  try {
    const { runnable } = survey(quint, [{ path: 'up.qnt', text }]);
    return {
      guesses: runnable.map(({ conditions }) => conditions.map(({ name }) => name)),
      parses: parses.mock.calls.length,
      analyses: analyses.mock.calls.filter(([, modules]) => modules.length > 0).length,
    };
  } finally {
    vi.restoreAllMocks();
  }
}

test('a file is parsed and analysed once, however many modules it has', () => {
  expect(surveyed(machine('val twice = 2 * x\nval low = twice < 9'))).toEqual({
    guesses: [['low'], ['low']],
    parses: 1,
    analyses: 1,
  });
});

test('a file that has no condition is not analysed', () => {
  expect(surveyed(machine('def twice(n) = 2 * n'))).toEqual({ guesses: [[], []], parses: 1, analyses: 0 });
});

test('a type error does not pass for the lack of an invariant', () => {
  expect(() => surveyed(machine('val low = x < "9"'))).toThrow(/unify/);
});
