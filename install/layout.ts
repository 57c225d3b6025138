/** Where engines live in the tools folder. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { artefactFor, PINS, PLATFORM } from './pins.js';

export const RECEIPT = 'rsm-receipt.json';

export interface InstalledCopy {
  path: string;
  version: string;
}

export function toolsFolder(): string {
  return resolve(process.env.RSM_TOOLS_DIR || process.env.LOOPKIT_TOOLS_DIR || join(homedir(), '.loopkit', 'tools'));
}

/** The places in the tools folder where a tool may be, best first. */
export function installedCopies(name: string): InstalledCopy[] {
  return PINS.filter((pin) => (pin.olderReleaseOf ?? pin.name) === name).flatMap((pin) => {
    const folder = join(toolsFolder(), pin.folder);
    const artefact = artefactFor(pin, PLATFORM);
    return artefact && existsSync(join(folder, RECEIPT))
      ? [{ path: join(folder, artefact.program), version: pin.version }]
      : [];
  });
}

/** The folders of the installed libraries of modules. */
export function installedLibraries(): string[] {
  return PINS.filter(({ isLibrary }) => isLibrary).flatMap(({ name }) => installedCopies(name).map(({ path }) => path));
}
