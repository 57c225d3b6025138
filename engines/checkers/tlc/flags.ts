import { DEADLOCK_FLAG, DEADLOCK_RULE } from '../../kit/deadlock.js';
import { grammarOf, WHOLE_NUMBER, type FlagGrammar, type FlagRule } from '../../kit/flags.js';
import { PROFILE_FLAG, PROFILE_RULE } from '../../kit/profile.js';

const VALUE: FlagRule = { takes: 'value' };
const ALTERS_OUTPUT: FlagRule = { refused: 'it alters the output that rsm reads' };
const WRITES: FlagRule = { takes: 'value', file: 'write', notInHeader: 'it writes files' };
const WRITES_BESIDE_SPEC: FlagRule = { takes: /^nomonolith$/, refused: "it writes into the spec's folder" };
const SIMULATE: FlagRule = { takes: /^(num|file|stats)=/ };
const SERVES: FlagRule = { notInHeader: 'it opens a port' };

const known = grammarOf({
  '-modelcheck': {},
  '-gzip': {},
  '-noGenerateSpecTE': {},
  '-noTE': {},
  '-noGenerateSpecTEBin': {},
  '-noTEBin': {},
  '-workers': { takes: 'value', valid: ['a number or "auto"', /^(\d+|auto)$/i] },
  '-fp': VALUE,
  '-fpbits': VALUE,
  '-fpmem': VALUE,
  '-seed': VALUE,
  '-aril': VALUE,
  '-maxSetSize': VALUE,
  '-coverage': VALUE,
  '-checkpoint': VALUE,
  '-lncheck': VALUE,

  // TLC's own flag turns the check off, and rsm's turns it on.
  '-deadlock': { key: DEADLOCK_FLAG },
  [DEADLOCK_FLAG]: DEADLOCK_RULE,
  [PROFILE_FLAG]: PROFILE_RULE,
  '-continue': {},
  '-inv': VALUE,
  '-invlevel': VALUE,
  '-config': { takes: 'value', file: 'read', names: 'config' },
  '-simulate': SIMULATE,
  '-generate': SIMULATE,
  '-depth': VALUE,
  '-dfid': { takes: 'value', valid: WHOLE_NUMBER },

  '-dump': { ...WRITES, takes: 'list' },
  '-dumpTrace': { ...WRITES, takes: 'list' },
  '-userFile': WRITES,
  '-metadir': WRITES,
  '-teSpecOutDir': WRITES,
  '-cleanup': { notInHeader: 'it deletes files' },
  '-recover': { takes: 'value', file: 'read', unvetted: true, notInHeader: 'it resumes an earlier search' },
  '-loadTrace': { takes: 'list', file: 'read', unvetted: true, notInHeader: 'it confines the search to one trace' },
  '-postCondition': { takes: 'value', unvetted: true, notInHeader: 'it runs code' },

  '--distributed': {
    ...SERVES,
    notInSweep: '--distributed takes one model; --shard splits a sweep',
    notElsewhere: 'only TLC has a distributed mode',
  },
  '--port': { ...SERVES, takes: 'value', valid: WHOLE_NUMBER },
  '--advertise': { ...SERVES, takes: 'value' },

  '-tool': { refused: 'rsm sets it itself' },
  '-generateSpecTE': WRITES_BESIDE_SPEC,
  '-debugger': { takes: /=|suspend|halt/, refused: 'it opens a port and waits' },
  '-suppressMessages': { ...ALTERS_OUTPUT, takes: 'value' },
  '-messagesAsErrors': { ...ALTERS_OUTPUT, takes: 'value' },
  '-nowarning': ALTERS_OUTPUT,
  '-terse': ALTERS_OUTPUT,
  '-difftrace': ALTERS_OUTPUT,
  '-view': ALTERS_OUTPUT,
  '-debug': ALTERS_OUTPUT,
  '-h': ALTERS_OUTPUT,
  '-help': ALTERS_OUTPUT,
});

export const grammar: FlagGrammar = {
  rule(name, [value = ''] = []) {
    const rule = known.rule(name);
    if (rule === SIMULATE && /(file|stats)=/.test(value)) return { ...rule, notInHeader: 'it writes files' };
    if (name === '-dump' && value.startsWith('class,')) return { unvetted: true, notInHeader: 'it runs code' };
    return rule;
  },
};
