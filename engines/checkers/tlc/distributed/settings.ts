/** Sorts the flags of a distributed run. TLC's server takes few of TLC's own, and passes fewer on to its workers. */
import { Refusal } from '../../../evidence.js';
import { DEADLOCK_FLAG } from '../../../kit/deadlock.js';
import { PROFILE_FLAG } from '../../../kit/profile.js';
import { flagValue, hasFlag, type Flag } from '../../../kit/flags.js';

export const DEFAULT_PORT = 10997;
export const HIGHEST_PORT = 65535;

const OWN = ['--distributed', '--port', '--advertise'];
const SERVED = ['-deadlock', '-fp', '-fpbits', '-fpmem'];
/** These tune a search on one machine, so a header may well have them, and no verdict depends on them. */
const IGNORED = [
  '-workers',
  '-coverage',
  '-checkpoint',
  '-lncheck',
  '-gzip',
  '-seed',
  '-aril',
  '-modelcheck',
  '-noGenerateSpecTE',
  '-noTE',
  '-noGenerateSpecTEBin',
  '-noTEBin',
];

export interface Settings {
  port: number;
  advertise: string | undefined;
  /** For the server, and for the runs on this machine that go with it. */
  flags: Flag[];
  warnings: string[];
}

export function asksForServer(flags: Flag[]): boolean {
  return hasFlag(flags, ...OWN);
}

export function settingsOf(flags: Flag[]): Settings {
  if (!hasFlag(flags, '--distributed')) throw new Refusal('bad-usage', '--port and --advertise need --distributed');
  const kept = [...SERVED, '-config'];
  const unsupported = flags.find(
    ({ name }) => ![...OWN, DEADLOCK_FLAG, PROFILE_FLAG, ...kept, ...IGNORED].includes(name),
  );
  if (unsupported) {
    throw new Refusal('bad-usage', `${unsupported.name} cannot go with --distributed`, {
      advice: `Drop one of the two. A distributed search takes ${kept.join(', ')}.`,
    });
  }
  const port = Number(flagValue(flags, '--port') ?? DEFAULT_PORT);
  if (port < 1 || port > HIGHEST_PORT) throw new Refusal('bad-usage', `--port takes 1 to ${HIGHEST_PORT}`);
  return {
    port,
    advertise: flagValue(flags, '--advertise'),
    flags: flags.filter(({ name }) => kept.includes(name)),
    warnings: flags.flatMap(({ name }) => (IGNORED.includes(name) ? `${name} has no effect with --distributed` : [])),
  };
}
