import type { Mode } from '../../checker.js';
import { DEADLOCK_FLAG } from '../../kit/deadlock.js';
import {
  grammarOf,
  POSITIVE_NUMBER,
  WHOLE_NUMBER,
  type Flag,
  type FlagGrammar,
  type FlagRule,
} from '../../kit/flags.js';
import { ONLY_BUILTIN, PROFILE_FLAG } from '../../kit/profile.js';
import { SYMMETRY_FLAG } from '../../kit/symmetry.js';
import { namesSomething, valuesOf } from '../../languages/quint/claims.js';

const VALUE: FlagRule = { takes: 'value' };
const PROPERTY: FlagRule = { takes: 'value', names: 'property' };
const SWITCH: FlagRule = { takes: /^(true|false)$/ };
const CHECKS_NOTHING: FlagRule = { refused: 'it checks nothing' };
const OBSERVES = { refused: 'it turns the check into a search for one state; run quint itself for that' };

const COMMON: Record<string, FlagRule> = {
  '--main': VALUE,
  '--init': VALUE,
  '--step': VALUE,
  '--invariant': PROPERTY,
  '--invariants': { ...PROPERTY, takes: 'list' },
  '--max-steps': { takes: 'value', valid: WHOLE_NUMBER },
  '--verbosity': VALUE,
  [DEADLOCK_FLAG]: ONLY_BUILTIN,
  [PROFILE_FLAG]: ONLY_BUILTIN,
  [SYMMETRY_FLAG]: { ...ONLY_BUILTIN, takes: 'value' },
  '--out-itf': { takes: 'value', file: 'write', notInHeader: 'it writes files' },
  '--out': { takes: 'value', refused: 'rsm sets it itself' },
  '--observation': { ...OBSERVES, takes: 'value' },
  '--no-invariant': CHECKS_NOTHING,
  '--help': CHECKS_NOTHING,
  '--version': CHECKS_NOTHING,
};

const RUN: Record<string, FlagRule> = {
  '--max-samples': { takes: 'value', valid: POSITIVE_NUMBER },
  '--n-traces': { takes: 'value', valid: POSITIVE_NUMBER },
  '--n-threads': { takes: 'value', valid: POSITIVE_NUMBER },
  '--seed': VALUE,
  '--witnesses': { takes: 'list' },
  '--hide': { takes: 'list' },
  '--mbt': SWITCH,
  '--no-mbt': { key: '--mbt' },
  '--backend': { takes: 'value', valid: ['typescript or rust', /^(typescript|rust)$/] },
};

const VERIFY: Record<string, FlagRule> = {
  '--inductive-invariant': PROPERTY,
  '--temporal': PROPERTY,
  '--random-transitions': SWITCH,
  '--no-random-transitions': { key: '--random-transitions' },
  '--backend': { takes: 'value', valid: ['apalache or tlc; the others download a toolchain', /^(apalache|tlc)$/] },
  '--apalache-config': { takes: 'value', file: 'read' },
  '--tlc-config': { takes: 'value', file: 'read', unvetted: true, notInHeader: 'its values become JVM options' },
  '--server-endpoint': { takes: 'value', refused: 'rsm only uses a server that it started itself' },
  '--apalache-version': { takes: 'value', refused: 'Quint would download that version' },
  '--search-observations': { ...OBSERVES, ...SWITCH },
};

const TABLES: Record<Mode, FlagGrammar> = {
  check: grammarOf({ ...COMMON, ...RUN }),
  verify: grammarOf({ ...COMMON, ...VERIFY }),
};

export function grammarFor(mode: Mode): FlagGrammar {
  return {
    inlineValues: true,
    canonical: (spelling) =>
      spelling.startsWith('--') ? spelling.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`) : spelling,
    rule(name, values = []) {
      const [value] = values;
      const rule = TABLES[mode].rule(name);
      const constant = rule?.names === 'property' ? constantIn({ name, values, tokens: [] }) : undefined;
      if (constant) return { ...rule, refused: `${constant} names nothing in the model, so it is no property of it` };
      // `--backend=tlc` in CHECK-ARGS can only be meant for verify.
      const checkOnly = Object.hasOwn(RUN, name) && value !== 'tlc' && value !== 'apalache';
      if (rule) return { ...rule, checkOnly };
      const other = TABLES[mode === 'check' ? 'verify' : 'check'].rule(name);
      return (
        other && {
          takes: other.takes,
          checkOnly,
          refused: `only \`rsm ${mode === 'check' ? 'verify' : 'check'}\` has it`,
        }
      );
    },
  };
}

/** Such a property is not counted, so `false` or `1 == 2` would be dropped in silence. `true` is Quint's word for none. */
function constantIn(flag: Flag): string | undefined {
  return valuesOf([flag], flag.name).find((each) => each !== '' && each !== 'true' && !namesSomething(each));
}

/** Anything but a plain "off" counts as on. */
export function isOn(flags: Flag[], name: string): boolean {
  return flags.some((flag) => flag.name === name && flag.values[0] !== 'false');
}
