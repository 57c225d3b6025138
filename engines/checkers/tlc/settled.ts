/** TLC's last search for a loop begins only when every state has been searched, and has kept the invariants. */
import type { Evidence } from '../../evidence.js';
import { flagValue, hasFlag, type Flag } from '../../kit/flags.js';
import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { CODES, type Message } from './messages.js';

/** With these a spec can end the search early, or make it depend on its own progress. */
const STEERING = ['TLCGet', 'TLCSet', 'JavaTime'];

/** For a run that found a loop, or that ran out of time or memory. */
export function settledIn(messages: Message[], { config, modules }: TlaModel, flags: Flag[]): Evidence {
  const start = messages.findIndex(({ code, text }) => code === CODES.checkingLiveness && text.includes('complete'));
  if (start < 0) return {};
  const before = messages.slice(0, start);
  const isWhole =
    /found.*\b0 states left on queue/.test(before.findLast(({ code }) => code === CODES.progress)?.text ?? '') &&
    before.every(({ level }) => level !== 'error') &&
    !hasFlag(flags, '-continue') &&
    !modules.some(({ stem, mentions }) => stem !== 'TLC' && STEERING.some((name) => mentions.has(name)));
  const temporal = namesIn(config, 'PROPERTY');
  const invariants = [...namesIn(config, 'INVARIANT'), flagValue(flags, '-inv') ?? []].flat();
  const properties = invariants.filter((name) => !temporal.includes(name)).map((name) => ({ name, holds: true }));
  return isWhole ? { properties, extent: { phase: 'loops' } } : {};
}
