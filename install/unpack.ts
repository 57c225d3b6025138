/** Unpacks an archive whose digest has been checked. Nothing in it may reach outside the folder. */
import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, normalize, sep } from 'node:path';
import { extract, type ReadEntry } from 'tar';
import { InstallFailure } from './failure.js';
import { filesUnder } from './receipt.js';

const KINDS = ['File', 'OldFile', 'ContiguousFile', 'Directory', 'SymbolicLink', 'Link'];

export function unpack(archive: string, folder: string, maxBytes: number): void {
  let bytes = 0;
  const vet = (entry: ReadEntry): boolean => {
    const { path, type, linkpath = '' } = entry;
    // A symbolic link counts from its own folder, and a hard one from the top.
    const target = type === 'SymbolicLink' && !isAbsolute(linkpath) ? join(dirname(path), linkpath) : linkpath;
    if (climbsOut(path) || climbsOut(target)) throw refusal(`its entry ${path} leads outside the folder`);
    if (!KINDS.includes(type)) throw refusal(`its entry ${path} is neither a file, a folder nor a link`);
    bytes += entry.size;
    if (bytes > maxBytes) throw refusal(`it unpacks to more than the limit of ${maxBytes} bytes`);
    // No set-user-id, and every folder stays removable.
    entry.mode = ((entry.mode ?? 0o644) & 0o777) | (type === 'Directory' ? 0o700 : 0o400);
    return true;
  };
  extract({
    file: archive,
    cwd: folder,
    sync: true,
    strict: true,
    preserveOwner: false,
    filter: (_, entry) => vet(entry as ReadEntry),
  });

  // Links that each look harmless can leave the folder together.
  const root = realpathSync(folder) + sep;
  for (const path of filesUnder(folder).filter((each) => lstatSync(join(folder, each)).isSymbolicLink())) {
    let target = dirname(join(folder, path)) + sep + readlinkSync(join(folder, path));
    while (!existsSync(target)) target = dirname(target);
    if (!(realpathSync.native(target) + sep).startsWith(root))
      throw refusal(`its link ${path} leads outside the folder`);
  }
}

function climbsOut(path: string): boolean {
  return isAbsolute(path) || normalize(path).split(sep)[0] === '..';
}

function refusal(why: string): InstallFailure {
  return new InstallFailure(`the archive is refused: ${why}`, 'Nothing was installed. Please report this.');
}
