import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { CODES, type Message } from './messages.js';

/** The second number counts every step taken, new state or not. The brackets give a disjunct that has no name. */
const ACTION = /^<(\S+) line [^>(]*(?:\((\d+) [\d ]+\))?>: \d+:(\d+)/;

/** Undefined when the run has no whole report of coverage. */
export function deadActionsIn(messages: Message[], { config }: TlaModel): string[] | undefined {
  if (!messages.some(({ code }) => code === CODES.coverageEnd || code === CODES.slowCoverageEnd)) return undefined;
  const next = [...namesIn(config, 'NEXT'), 'Next'];
  const fired = new Map<string, boolean>();
  for (const { text } of messages.filter(({ code }) => code === CODES.actionCoverage)) {
    const [, name, line, steps] = ACTION.exec(text) ?? [];
    const label = name && line && next.includes(name) ? `${name} at line ${line}` : name;
    if (label) fired.set(label, fired.get(label) === true || steps !== '0');
  }
  return fired.size > 0 ? [...fired].flatMap(([label, ever]) => (ever ? [] : label)) : undefined;
}
