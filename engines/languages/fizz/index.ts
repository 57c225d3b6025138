import { codeFinder } from '../../kit/code.js';
import { ladderOf } from '../../kit/ladder.js';
import type { Language } from '../../language.js';
import { constants } from './constants.js';
import { template } from './template.js';

import { outline } from './source.js';

const starlark = codeFinder({
  literal: /("""|'{3})(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2/,
  comment: /#[^\n]*/,
});
const yaml = codeFinder({ literal: /"(?:\\.|[^\\\n])*?"|'[^'\n]*'/, comment: /(?<!\S)#[^\n]*/ });

export const language: Language = {
  code: { '.fizz': starlark, '.star': starlark, '.yaml': yaml },
  header: { line: ['#'] },
  outline,
  template,
  constants,
  actions: async ({ spec }) => (await import('./actions.js')).actionsOf(spec),
  ladders: [ladderOf('--max-steps')],
};
