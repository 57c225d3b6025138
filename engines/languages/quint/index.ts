import { codeFinder } from '../../kit/code.js';
import { ladderOf } from '../../kit/ladder.js';
import { withNoComments } from '../../kit/source.js';
import type { Language } from '../../language.js';
import { constants } from './constants.js';
import { template } from './template.js';

import { outline } from './source.js';

const quint = codeFinder({ literal: /"[^"]*"/, comment: /\/\/[^\n]*|\/\*[^]*?\*\/|^#![^\n]*/ });

export const language: Language = {
  code: { '.qnt': quint, '.json': withNoComments },
  header: { line: ['//'], block: ['/*', '*/'] },
  outline,
  template,
  constants,
  ladders: [ladderOf('--max-steps', 'builtin'), ladderOf('--max-steps', 'apalache', [1, 2, 3, 5])],
  propose: async (...request) => (await import('./propose.js')).propose(...request),
};
