import type { Trace } from '../../evidence.js';
import { mapSteps } from '../../kit/trace.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { fieldsOf } from '../../languages/tla/terms.js';
import type { Message } from './messages.js';
import { parseState, parseValue } from './values.js';

const BACK_EDGE = /^(?:(\d+): Back to state|Back to state (\d+)):? *(.*)/;
const STATE = /^(?:State )?(\d+):[ ]*(.*)\n?([^]*)/i;
const ACTION = /^<(.*?) line \d+, col \d+ to .*>$/;

/** Builds a trace from TLC's printed states. Null if any is missing, since a trace with a hole would mislead. */
export function traceOf(printed: string[]): Trace | null {
  const trace: Trace = { states: [], loop: null };
  for (const text of printed) {
    const back = BACK_EDGE.exec(text);
    if (back) return { ...trace, loop: Number(back[1] ?? back[2]) - 1, loopStep: { action: actionIn(back[3]) } };
    const [, number, label = '', body = ''] = STATE.exec(text) ?? [];
    if (Number(number) !== trace.states.length + 1) return null;
    if (label === 'Stuttering') return { ...trace, loop: trace.states.length - 1 };
    const action = trace.states.length === 0 ? null : actionIn(label);
    trace.states.push({ action, values: parseState(body) });
  }
  return trace.states.length > 0 ? trace : null;
}

function actionIn(label = ''): string {
  return ACTION.exec(label)?.[1] ?? 'Next';
}

/** Newer TLC labels a step with its arguments, as in `Pay("ann")`. The definition gives them their names. */
export function withPicks(trace: Trace, { modules }: TlaModel): Trace {
  const definitions = modules.flatMap((module) => module.definitions);
  return mapSteps(trace, ({ action, values }) => {
    const [, called, printed] = /(\w+)\(([^]*)\)$/.exec(action ?? '') ?? [];
    const args = printed && parseValue(`<<${printed}>>`);
    const signatures = definitions
      .filter(({ name }) => name === called)
      .map(({ node }) => fieldsOf(node, 'parameter').map(({ text }) => text));
    const [names = []] = signatures;
    const fits =
      Array.isArray(args) && args.length === names.length && signatures.every((each) => each.join() === names.join());
    return fits
      ? { action, picks: Object.fromEntries(args.map((arg, at) => [names[at] ?? '', arg])), values }
      : { action, values };
  });
}

/** For a violation or an error in an initial state, which TLC prints inside the message. */
export function initialTrace(message: string): Trace | null {
  const body = /(?:by|working on) the initial state:\s*\n([^]*?)(?:\n\n|$)/.exec(message)?.[1];
  return body ? { states: [{ action: null, values: parseState(body) }], loop: null } : null;
}

/** The way to the state that TLC was working on. `later` are the messages after the error. */
export function traceAt(error: Message, later: Message[], model: TlaModel): Trace | null {
  const states = later.filter(({ level }) => level === 'state').map(({ text }) => text);
  const trace = initialTrace(error.text) ?? traceOf(states);
  return trace && withPicks(trace, model);
}
