/** Apalache on a TLA+ module, with no Quint between them. */
import type { Checker } from '../../checker.js';
import { launcherFiles } from '../apalache/launcher.js';
import { locateQuint } from '../quint/tools.js';
import { inputs } from '../tlc/inputs.js';
import { examine } from './examine.js';
import { grammar } from './flags.js';

export const checker: Checker = {
  grammar,
  inputs,
  programs: (locator) => launcherFiles(locator, locateQuint(locator)),
  examine,
};
