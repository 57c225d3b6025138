/** TLC cannot say why a model is large. The built-in checker can, from a search of its own. */
import type { Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import { isExhaustion } from '../../kit/endings.js';
import { hasFlag } from '../../kit/flags.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { counted } from '../../kit/text.js';
import type { Scout } from './scout.js';

/** The part of the time limit that the survey may take, and its least and most in milliseconds. */
const SURVEY = { share: 0.1, least: 2000, most: 5000 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Adds to what TLC finds the profile, if that is wanted, and the variables that keep growing, if TLC is cut short. */
export async function surveyed(job: Job, scout: Scout, search: () => Promise<Evidence>): Promise<Evidence> {
  const leftMs = (job.deadline ?? Infinity) - Date.now();
  const limitMs = Math.min(Math.max(SURVEY.share * leftMs, SURVEY.least), SURVEY.most);
  let glance: Promise<Evidence> | undefined;
  const look = (): Promise<Evidence> => (glance ??= scout.glance(limitMs));
  // No time is left once it has run out, so the survey shares the last of it with TLC.
  const timer = setTimeout(() => void look(), Math.min(Math.max(leftMs - limitMs, leftMs / 2), LONGEST_TIMER_MS));
  try {
    const theirs = await search();
    clearTimeout(timer);
    const isCut = Boolean(theirs.gaps?.some(isExhaustion));
    const grown = isCut ? withGrowth(theirs, await look()) : theirs;
    if (!hasFlag(job.flags, PROFILE_FLAG) || theirs.fault) return grown;
    return combine(grown, profileIn(await (isCut ? look() : scout.check())));
  } finally {
    clearTimeout(timer);
    await scout.end();
  }
}

/** A search for a loop comes after the last new state. */
function withGrowth(theirs: Evidence, { extent: ours }: Evidence): Evidence {
  if (!ours?.growing || theirs.extent?.phase === 'loops') return theirs;
  return { ...theirs, extent: { ...theirs.extent, growing: ours.growing } };
}

function profileIn(ours: Evidence): Evidence {
  const { profile, fault, failure, gaps, distinctStates = 0 } = ours;
  if (!profile) {
    const why = (fault ?? failure ?? gaps?.[0])?.message ?? 'it gave none';
    return { warnings: [`there is no profile, which only the built-in checker can make: ${why}`] };
  }
  if (!gaps?.some(isExhaustion)) return { profile };
  return {
    profile,
    warnings: [`the profile is of the ${counted(distinctStates, 'state')} that the built-in checker found beside TLC`],
  };
}
