/**
 * Who took each step. Only roles and processes say so outright; otherwise it is read from the picks or the label. A pick
 * may as well be a message, a key or an amount, so a step has no actor unless something speaks for one.
 */
import type { ItfValue, TraceState } from '../../../engines/evidence.js';
import { isObject } from '../../../engines/kit/json.js';
import { formatValue } from '../../../engines/kit/values.js';

const anyOf = (words: string): RegExp => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`);

/** The names of a pick that is somebody. */
const ACTOR = anyOf(`
  who actor agent user person member customer buyer seller player caller client server node host replica peer
  pid proc process worker thread participant coordinator leader follower candidate voter proposer acceptor learner
  validator producer consumer publisher subscriber reader writer relay broker philosopher sender receiver recipient`);
/** These are as often a thing, so they count only for a value that has a state of its own in some map. */
const MAYBE_ACTOR = anyOf('a c i id n p q r rm s t u w from src source to dst dest');
const SENDING_SIDE = anyOf('sender from src source');
const RECEIVING_SIDE = anyOf('receiver recipient to dst dest');
/** In `targetNode` and `newLeader`, somebody is what the step is about. */
const ACTED_ON = anyOf('target other new old next');
const RECEIVES = anyOf('receives? recv rcv delivers? handles? on');
const MESSAGE = anyOf(`
  m\\d* msg\\d* message req\\d* request reply response resp ack nack prepare promise accept commit abort vote ping pong packet event`);
/** In `order placed` and `letter arrives`, the first word does nothing. */
const BEFALLS = anyOf('.+ed sent lost is was gets arrives expires times');

export function actorOf({ action, picks = {}, values }: TraceState): string | undefined {
  if (action === null) return undefined;
  if (picks.self !== undefined) return textOf(picks.self);
  const otherSide = wordsOf(action).some((word) => RECEIVES.test(word)) ? SENDING_SIDE : RECEIVING_SIDE;
  const candidates = Object.entries(picks).flatMap(([name, value]) => {
    const words = wordsOf(name);
    const isBystander = words.some((word) => otherSide.test(word) || ACTED_ON.test(word));
    const noun = words.findLast((word) => word !== 'id' && word !== 'name') ?? words.join();
    return !isBystander && (isName(value) || isNumber(value)) ? { name, noun, value } : [];
  });
  const taker =
    candidates.find(({ noun }) => ACTOR.test(noun)) ??
    candidates.find(({ noun, value }) => MAYBE_ACTOR.test(noun) && hasOwnState(textOf(value), values));
  if (!taker) return subjectOf(action, Object.keys(values));
  return isNumber(taker.value) ? `${taker.name} ${textOf(taker.value)}` : textOf(taker.value);
}

/** A TLA+ function on `1..n` is a list, and one on strings is a record. */
function hasOwnState(name: string, values: TraceState['values']): boolean {
  if (MESSAGE.test(name.toLowerCase())) return false;
  return Object.values(values).some((value) => {
    if (Array.isArray(value)) return Number(name) >= 1 && Number(name) <= value.length;
    if (!isObject(value)) return false;
    const pairs = value['#map'] as [ItfValue, ItfValue][] | undefined;
    return pairs ? pairs.some(([key]) => textOf(key) === name) : Object.hasOwn(value, name);
  });
}

/** In `ann pays` or `ann_pays`, where a variable is called `ann` or `ann_state`. */
function subjectOf(label: string, variables: string[]): string | undefined {
  const split = (text: string): string[] => text.split(/[ _.:]+/, 2);
  const [word, verb] = split(label);
  if (!word || verb === undefined || MESSAGE.test(word.toLowerCase()) || BEFALLS.test(verb)) return undefined;
  return variables.some((name) => split(name)[0] === word) ? word : undefined;
}

/** Of `fromNode`, `from_node` or `Recv("a")`, in lower case. */
function wordsOf(name: string): string[] {
  const words = name.replace(/\([^]*/, '').match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}

function textOf(value: ItfValue): string {
  return typeof value === 'string' ? value : formatValue(value);
}

/** A string, a model value, or a variant that carries nothing. */
function isName(value: ItfValue): boolean {
  return typeof value === 'string' || (isObject(value) && /^\p{L}\w*$/u.test(formatValue(value)));
}

function isNumber(value: ItfValue): boolean {
  return isObject(value) && '#bigint' in value;
}
