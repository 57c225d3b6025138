/** What a replay or a log adds to a result: where the program and the model part. Values are in the program's JSON. */
import { counted, grouped } from '../../engines/kit/text.js';
import type { Fields } from '../../engines/kit/values.js';
import type { ConformResult, Impossibility } from '../conform/log-types.js';
import { isSame } from '../conform/plain.js';
import type { ReplayResult } from '../conform/replay-types.js';
import type { Mismatch, Plain, Reply, Step } from '../conform/types.js';
import type { SweepEntry } from '../sweep/types.js';
import type { Result } from '../verdict/result.js';
import { printable, readable } from './text.js';

type Conformance = Result &
  Partial<Pick<ReplayResult, 'compared' | 'coverage' | 'requests'> & Pick<ConformResult, 'impossible'>>;

const MOST_SHOWN = 8;

export function comparedNote({ compared, coverage, requests, verdict }: Conformance): string[] {
  if (!compared || verdict === 'ERROR') return [];
  const cost = requests ? `, in ${counted(requests.steps, 'step')} and ${counted(requests.resets, 'reset')}` : '';
  const tried = coverage ? [`Tried: ${grouped(coverage.tried)} of ${counted(coverage.edges, 'edge')}${cost}`] : [];
  return [...tried, printable(`Compared: ${compared.join(', ') || 'no variable'}`)];
}

export function difference(result: Conformance): string[] {
  if (result.impossible) return impossibleLines(result.impossible).map(readable);
  // The `mismatch` of a sweep's entry is of another kind.
  const mismatch = 'asExpected' in result ? (result as SweepEntry).divergence : (result as ReplayResult).mismatch;
  return mismatch ? mismatchLines(mismatch, result.trace?.states.at(-1)?.values).map(readable) : [];
}

/** `due` is the model's state after the step. Only it tells a set, whose order is free, from a list. */
function mismatchLines({ step, expected, got }: Mismatch, due: Fields = {}): string[] {
  const given = stateOf(got);
  const differing = Object.keys(given).filter((name) => {
    const wanted = new Set(expected.map((reply) => JSON.stringify(stateOf(reply)[name])));
    if (wanted.size > 1) return true;
    return Object.hasOwn(due, name) ? !isSame(due[name] ?? '', given[name]) : !wanted.has(JSON.stringify(given[name]));
  });
  const shown = (reply: Reply): string => {
    const isAlike = expected.some((each) => 'refused' in each === 'refused' in got);
    const fields = isAlike ? differing : [];
    const words = ['refused' in reply ? 'refused' : fields.length === 0 && 'taken', assigned(stateOf(reply), fields)];
    return words.filter(Boolean).join(', with ');
  };
  return [
    `At ${step ? callOf(step) : 'the reset'}:`,
    ...listed('  expected  ', expected.map(shown), '        or  '),
    `  got       ${shown(got)}`,
  ];
}

function impossibleLines({ got, allowed }: Impossibility): string[] {
  const names = Object.keys(got.state ?? {});
  const told = ({ action = 'a step', picks = {}, state = {} }: Impossibility['got']): string =>
    [callOf({ action, picks }), assigned(state, names)].filter(Boolean).join('  →  ');
  return [
    `The log has:      ${told(got)}`,
    ...listed('The model allows: ', allowed.length > 0 ? allowed.map(told) : ['no further step'], ' '.repeat(18)),
  ];
}

function listed(first: string, items: string[], later: string): string[] {
  const distinct = [...new Set(items)];
  const shown = distinct.length > MOST_SHOWN ? [...distinct.slice(0, MOST_SHOWN), '...'] : distinct;
  return shown.map((item, at) => (at === 0 ? first : later) + item);
}

function callOf({ action, picks }: Step): string {
  const given = Object.entries(picks).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return given.length > 0 ? `${action}(${given.join(', ')})` : action;
}

function assigned(state: Record<string, Plain>, names: string[]): string {
  return names.flatMap((name) => (name in state ? `${name} = ${JSON.stringify(state[name])}` : [])).join(', ');
}

function stateOf(reply: Reply): Record<string, Plain> {
  return 'state' in reply ? (reply.state as Record<string, Plain>) : {};
}
