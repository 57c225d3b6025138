import type { Checker, Checkup } from '../../checker.js';
import { examine } from './examine.js';
import { grammar } from './flags.js';
import { findLean, REMEDY } from './tool.js';

const checkup: Checkup = {
  name: 'lean',
  mode: 'check',
  remedy: REMEDY,
  optional: true,
  inspect: (host) => findLean(host),
  model: (outcome) => ({
    'Ring.lean': `theorem Small : ∀ n : Fin 3, n.val < ${outcome === 'passing' ? 3 : 2} := by decide`,
  }),
};

export const checker: Checker = {
  grammar,
  help: 'Lean (.lean), which checks the proof of each theorem:\n  --allow-axiom <name>  accept one more axiom; repeatable',
  inputs: () => ({ files: [], unknownReads: 'a Lean file runs code as it compiles' }),
  // Its results are never cached, so nothing rests on them.
  programs: () => [],
  examine,
  checkup,
};
