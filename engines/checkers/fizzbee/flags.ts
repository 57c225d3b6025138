import { grammarOf, hasFlag, WHOLE_NUMBER, flagValue, type Flag, type FlagRule } from '../../kit/flags.js';

const NUMBER: FlagRule = { takes: 'value', valid: WHOLE_NUMBER };
const HELP: FlagRule = { refused: 'it checks nothing' };

export const grammar = grammarOf({
  '--test': {},
  '--copy-ast': {},
  '--exploration_strategy': { takes: 'value' },
  '--experimental_processed_queue': {},
  '--experimental_no_state_returns': {},
  '--experimental_no_graph': {},
  '--no-symmetry-reduction': {},
  '--max-steps': { takes: 'value', valid: ['a positive whole number', /^[1-9]\d{0,8}$/] },

  '-x': { key: '--simulation' },
  '--simulation': {},
  '--seed': NUMBER,
  '--max_runs': NUMBER,
  '--parallel': NUMBER,
  '--simulation_first_traces': NUMBER,

  '--trace': { takes: 'value' },
  '--trace-file': { takes: 'value', file: 'read', key: '--trace' },
  '--trace-extend': NUMBER,
  '--preinit-hook': { takes: 'value' },
  '--preinit-hook-file': { takes: 'value', file: 'read', key: '--preinit-hook' },

  '--output-dir': { takes: 'value', file: 'write', notInHeader: 'it writes files' },
  '--internal_profile': { refused: "it writes files into the spec's folder" },
  '--no-copy-ast': { refused: 'rsm reads the copy of the syntax tree' },
  '-h': HELP,
  '--help': HELP,
});

/** How the flags make FizzBee search. */
export interface SearchMode {
  simulated: boolean;
  /** It follows a given trace. */
  guided: boolean;
  graphless: boolean;
  /** It may first reach a state by a long way, and never come back by a short one. */
  depthFirst: boolean;
}

export function searchModeOf(flags: Flag[]): SearchMode {
  return {
    simulated: hasFlag(flags, '-x', '--simulation'),
    guided: hasFlag(flags, '--trace', '--trace-file') || Number(flagValue(flags, '--trace-extend')) > 0,
    graphless: hasFlag(flags, '--experimental_no_graph'),
    depthFirst: ['dfs', 'random'].includes(flagValue(flags, '--exploration_strategy') ?? 'bfs'),
  };
}
