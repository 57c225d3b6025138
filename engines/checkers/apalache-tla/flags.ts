import { DEADLOCK_FLAG } from '../../kit/deadlock.js';
import { grammarOf, WHOLE_NUMBER, type FlagGrammar, type FlagRule } from '../../kit/flags.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { grammar as tlc } from '../tlc/flags.js';

const NAME: FlagRule = { takes: 'value', valid: ['the name of a definition', /^\w+$/] };
const CONFIG: FlagRule = { takes: 'value', file: 'read', names: 'config', key: '-config' };
const OWN: FlagRule = { takes: 'value', refused: 'rsm sets it itself' };
const WEAKENS: FlagRule = { takes: 'value', refused: 'it can leave parts of the search out' };

const known = grammarOf({
  '--length': { takes: 'value', valid: WHOLE_NUMBER },
  '--inv': { takes: 'value', valid: ['names with commas between them', /^\w+(,\w+)*$/] },
  '--cinit': NAME,
  '--no-deadlock': { valid: ['no value', /^true$/] },
  '-deadlock': {},
  [DEADLOCK_FLAG]: { refused: 'Apalache sees a deadlock only when every path is stuck; use --engine tlc or builtin' },
  [PROFILE_FLAG]: { refused: 'Apalache counts no states; use --engine tlc or builtin' },
  '--config': CONFIG,
  '-config': CONFIG,
  '--out-dir': OWN,
  '--run-dir': OWN,
  '--config-file': WEAKENS,
  '--timeout-smt': WEAKENS,
  '--tuning-options': WEAKENS,
  '--tuning-options-file': WEAKENS,
});

/** TLC's other flags only steer its own search, so a header that is written for TLC may keep them. */
const TLC_PROPERTIES = ['-inv', '-invlevel'];

export const grammar: FlagGrammar = {
  inlineValues: true,
  rule(name, values) {
    const theirs = tlc.rule(name, values);
    const isTlcOnly = theirs?.notInHeader !== undefined || TLC_PROPERTIES.includes(name);
    return known.rule(name) ?? (isTlcOnly ? { ...theirs, refused: theirs?.notElsewhere ?? 'only TLC has it' } : theirs);
  },
};
