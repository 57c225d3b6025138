import { ladderOf } from '../../kit/ladder.js';
import type { Language } from '../../language.js';
import { constants } from './constants.js';
import { comments, companion, outline, secondHeader } from './files.js';
import { tokenise } from './lexer.js';
import { codeIn } from './skim.js';
import { template } from './template.js';

export { loadGrammar } from './grammar.js';

export const language: Language = {
  header: comments,
  code: { '.tla': codeIn, '.cfg': tokenise },
  secondHeader,
  companion,
  outline,
  template,
  constants,
  actions: async (task) => (await import('./actions.js')).actionsOf(task),
  variableTypes: async (task) => (await import('./variable-types.js')).variableTypesOf(task),
  ladders: [ladderOf('--max-steps', 'builtin'), ladderOf('--length', 'apalache', [1, 2, 3, 5])],
  propose: async (paths, surroundings) => (await import('./propose.js')).propose(paths, surroundings),
};
