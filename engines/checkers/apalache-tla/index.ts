/** Apalache on a TLA+ module, with no Quint between them. */
import type { Checker } from '../../checker.js';
import { launcherFiles } from '../apalache/launcher.js';
import { locateQuint } from '../quint/tools.js';
import { inputs } from '../tlc/inputs.js';
import { examine } from './examine.js';
import { grammar } from './flags.js';

export const checker: Checker = {
  grammar,
  help: `TLA+ on apalache, which needs @type comments and checks only invariants:
  --inv <names>   the invariants: a,b
  --length <n>    search only runs of up to n steps
  --cinit <name>  the definition that gives the constants their values
  --no-deadlock   do not look for deadlock`,
  inputs,
  programs: (locator) => launcherFiles(locator, locateQuint(locator)),
  examine,
};
