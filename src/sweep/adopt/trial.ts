/** Runs a proposed model, and decides what a gate can expect of it. */
import { basename } from 'node:path';
import type { Proposal, Way } from '../../../engines/language.js';
import { languageOf } from '../../../engines/registry.js';
import { contradiction, type Expectation } from '../../spec/expectation.js';
import type { Result } from '../../verdict/result.js';
import type { Run } from './run.js';
import type { Adopted, Entry, Pending } from './types.js';

/** A machine that is this much slower must still pass the gate. */
const HEADROOM = 2;

export interface Bench {
  run(entry: Entry): Promise<Run>;
  /** The time that the gate will allow a model. */
  limitMs: number;
}

interface Attempt extends Run {
  entry: Entry;
  /** This way and those after it. */
  ways: Way[];
  /** Why a gate cannot rest on it. */
  flaw: string | undefined;
}

export async function tryOut(proposal: Proposal, bench: Bench): Promise<Adopted[] | Pending> {
  const { spec, config, name, skip, guesses } = proposal;
  if (skip) return [{ entry: { spec, config, name, skip }, reason: null, guessed: [], review: [] }];
  const checkers = languageOf(spec)?.checkers.map((each) => each.name) ?? [];
  let ways = (proposal.ways ?? [{}]).filter(({ engine }) => engine === undefined || checkers.includes(engine));
  const attempts: [Attempt, guessed: string[]][] = [];
  const alone = async (guess: string): Promise<[Attempt, string[]]> => {
    const own = { ...proposal, name: name === undefined ? guess : `${name}: ${guess}` };
    return [await attempt(own, [guess], ways, bench), [guess]];
  };

  // A guess that fails becomes a model of its own, so that it does not hide those that hold.
  for (let open = guesses?.names ?? []; ;) {
    const all = await attempt(proposal, open, ways, bench);
    const failed = violatedIn(all.result).filter((each) => open.includes(each));
    const suspects = all.result.reason === 'evaluation-error' ? open : failed;
    if (suspects.length === 0 || open.length === 1) {
      attempts.push([all, open]);
      break;
    }
    ({ ways } = all);
    for (const guess of suspects) attempts.push(await alone(guess));
    open = open.filter((each) => !suspects.includes(each));
    if (open.length === 0) break;
  }
  const [missing] = attempts.find(([{ result }]) => isMachineFault(result)) ?? [];
  if (missing)
    return { spec, config, name, message: [missing.result.message, missing.result.advice ?? []].flat().join('. ') };
  return attempts.map(([each, guessed]) => adopted(proposal, each, guessed));
}

/** The first way that gives a verdict; else the most useful of the others. */
async function attempt(proposal: Proposal, guessed: string[], ways: Way[], bench: Bench): Promise<Attempt> {
  const { spec, config, name, args: picking = [], guesses } = proposal;
  const tried: Attempt[] = [];
  for (const [index, { engine, args: own = [] }] of ways.entries()) {
    const args = [...picking, ...(guesses?.argsFor(guessed) ?? []), ...own];
    const entry = { spec, config, name, engine, args: args.length > 0 ? args : undefined };
    const run = await bench.run(entry);
    const made = { ...run, entry, ways: ways.slice(index), flaw: flawOf(run, bench.limitMs) };
    if (!made.flaw && run.result.verdict !== 'UNPROVEN') return made;
    tried.unshift(made);
  }
  const useful = tried.find(({ result }) => isMachineFault(result)) ?? tried.find(({ flaw }) => !flaw);
  return useful ?? { ...(tried[0] as Attempt), flaw: flawsOf(tried) };
}

/** The entry is the last way's, and so is the first flaw. An earlier one may be the spec's own, and easier to mend. */
function flawsOf(tried: Attempt[]): string {
  return tried
    .filter(({ flaw }, at) => tried.findIndex((each) => each.flaw === flaw) === at)
    .map(({ flaw = '', entry }, at) => (at === 0 ? flaw : `on ${entry.engine ?? 'the default checker'}, ${flaw}`))
    .join('; ');
}

/** What the built-in checker cannot take, the checker that it stands in for may. */
function isMachineFault({ reason, standsInFor }: Result): boolean {
  return reason === 'engine-missing' || reason === 'interrupted' || (reason === 'unsupported' && Boolean(standsInFor));
}

function flawOf(run: Run, limitMs: number): string | undefined {
  const { verdict, reason, message, location, method, seed, stats } = run.result;
  if (verdict === 'ERROR')
    return `${reason}: ${location ? `${basename(location.file)}:${location.line}: ` : ''}${message}`;
  if (reason === 'timeout' || reason === 'out-of-memory') return `${reason}: ${message}`;
  if (method === 'sampled' || reason === 'sampled' || seed !== null) {
    return `it is random, so its verdict (${verdict}) may not repeat: ${message}`;
  }
  if (stats.durationMs * HEADROOM > limitMs) {
    return `${verdict} after ${Math.ceil(stats.durationMs / 1000)} s, too near the time limit for a steady gate`;
  }
  const mismatch = contradiction({ states: run.declared.states, ...expectationFrom(run) }, run.result);
  return mismatch && `its header ${mismatch}`;
}

function violatedIn({ properties }: Result): string[] {
  return properties.flatMap(({ name, status }) => (status === 'violated' ? name : []));
}

/** A search that stops at a violation has counted whatever its workers had reached by then. */
function expectationFrom({ result, mayVary }: Run): Expectation {
  const { verdict, stats } = result;
  if (verdict === 'VIOLATION') return { verdict, property: violatedIn(result)[0] };
  if (verdict !== 'PASS') return { verdict: 'UNPROVEN' };
  return mayVary || stats.distinctStates === null ? { verdict } : { verdict, states: stats.distinctStates };
}

function adopted({ note }: Proposal, attempt: Attempt, guessed: string[]): Adopted {
  const { result, entry, flaw, declared } = attempt;
  const { verdict, reason, message, bounds } = result;
  const review = note ? [note] : [];
  if (guessed.length > 0) review.push(`guessed, since the spec declares no invariant: ${guessed.join(', ')}`);
  if (flaw) return { entry: { ...entry, skip: flaw }, reason, guessed, review };

  const { property, states } = expectationFrom(attempt);
  if (verdict === 'VIOLATION') {
    const isGuess = property !== undefined && guessed.includes(property);
    review.push(`${message}; ${isGuess ? 'a witness, a wrong guess or a bug?' : 'is that meant, or a bug?'}`);
    if (guessed.length > 0 && !isGuess) review.push('the search stops there, so it says little of the guesses');
  }
  if (verdict === 'UNPROVEN') review.push(`${reason}: ${message}`);
  if (verdict === 'PASS') {
    for (const { name, value, reached } of bounds) if (reached) review.push(`it holds only within ${name} ${value}`);
  }
  const mismatch =
    declared.verdict !== 'PASS' || declared.states !== undefined ? contradiction(declared, result) : undefined;
  if (mismatch) review.push(`its own header or name ${mismatch}`);
  return { entry: { ...entry, expect: [verdict, property ?? []].flat().join(' '), states }, reason, guessed, review };
}
