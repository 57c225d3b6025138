/** Finds a way to run a proposed model that gives a verdict: a whole search if one ends, and else a bound. */
import { basename } from 'node:path';
import type { Ladder, Proposal, Way } from '../../../engines/language.js';
import type { Result } from '../../verdict/result.js';
import type { Run } from './run.js';
import type { Entry } from './types.js';

/** A machine that is this much slower should still pass the gate. */
export const HEADROOM = 2;

export interface Bench {
  run(entry: Entry, timeoutMs?: number): Promise<Run>;
  /** The time that the gate will allow a model. */
  limitMs: number;
}

export interface Attempt extends Run {
  entry: Entry;
  guessed: string[];
  /** This way and those after it. */
  ways: Way[];
  /** Why a gate cannot rest on it. */
  flaw?: string;
  /** What ended the whole search, if time or memory did. */
  exhaustion?: string;
}

type Runner = (way: Way, timeoutMs?: number) => Promise<Attempt>;

/** The first way that gives a verdict; else the most useful of the others. */
export async function attempt(proposal: Proposal, guessed: string[], ways: Way[], bench: Bench): Promise<Attempt> {
  const { spec, config, name, args: picking = [], guesses, ladders = [] } = proposal;
  const run: Runner = async (way, timeoutMs) => {
    const args = [...picking, ...(guesses?.argsFor(guessed) ?? []), ...(way.args ?? [])];
    const entry = { spec, config, name, engine: way.engine, args: args.length > 0 ? args : undefined };
    const made = await bench.run(entry, timeoutMs);
    return { ...made, entry, guessed, ways: [way], flaw: flawOf(made.result) };
  };
  const tried: Attempt[] = [];
  let exhaustion: string | undefined;
  for (const [index, way] of ways.entries()) {
    const made = { ...(await run(way)), ways: ways.slice(index) };
    const { verdict, reason, message } = made.result;
    if (verdict === 'VIOLATION' || reason === 'no-property' || (verdict === 'PASS' && !made.flaw)) return made;
    if (exhaustion === undefined && (reason === 'timeout' || reason === 'out-of-memory')) {
      exhaustion = message;
      for (const ladder of ladders) {
        const bounded = await highestRung(ladder, run, bench.limitMs);
        if (bounded) return { ...bounded, exhaustion };
      }
    }
    tried.unshift(made);
  }
  const useful = tried.find(({ result }) => isMachineFault(result)) ?? tried.find(({ flaw }) => !flaw);
  return useful ?? { ...(tried[0] as Attempt), flaw: flawsOf(tried), exhaustion };
}

/** The widest limit within which the search ends in good time. Undefined if it does not even end within the first. */
async function highestRung(ladder: Ladder, run: Runner, limitMs: number): Promise<Attempt | undefined> {
  let best: Attempt | undefined;
  let timeoutMs = limitMs;
  for (const way of ladder) {
    const made = await run(way, timeoutMs);
    const { verdict, method, stats } = made.result;
    if (verdict === 'VIOLATION') return made;
    // An error that only a deeper search meets is the model's, and a bound must not hide it.
    if (made.flaw) return best && made.result.reason === 'evaluation-error' ? made : best;
    // The first run is little more than the checker's start.
    if (!best) timeoutMs = Math.min(limitMs / HEADROOM, limitMs / HEADROOM / 2 + stats.durationMs);
    best = made;
    if (method === 'exhaustive') break;
  }
  return best;
}

/** The entry is the last way's, and so is the first flaw. An earlier one may be the spec's own, and easier to mend. */
function flawsOf(tried: Attempt[]): string {
  return tried
    .filter(({ flaw }, at) => tried.findIndex((each) => each.flaw === flaw) === at)
    .map(({ flaw = '', entry }, at) => (at === 0 ? flaw : `on ${entry.engine ?? 'the default checker'}, ${flaw}`))
    .join('; ');
}

/** What the built-in checker cannot take, the checker that it stands in for may. */
export function isMachineFault({ reason, standsInFor }: Result): boolean {
  return reason === 'engine-missing' || reason === 'interrupted' || (reason === 'unsupported' && Boolean(standsInFor));
}

function flawOf({ verdict, reason, message, location, method, seed }: Result): string | undefined {
  if (verdict === 'ERROR')
    return `${reason}: ${location ? `${basename(location.file)}:${location.line}: ` : ''}${message}`;
  if (reason === 'timeout' || reason === 'out-of-memory') return `${reason}: ${message}`;
  const isRandom = method === 'sampled' || reason === 'sampled' || seed !== null;
  return isRandom ? `it is random, so its verdict (${verdict}) may not repeat: ${message}` : undefined;
}

export function violatedIn({ properties }: Result): string[] {
  return properties.flatMap(({ name, status }) => (status === 'violated' ? name : []));
}
