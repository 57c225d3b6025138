/** Reads and validates a `.sm.json` file. Nothing is ignored: a key that is not understood could change the model. */
import { describe, JsonDocument, type Node } from '../../kit/json-document.js';
import type { SourceFile } from '../../kit/source.js';
import {
  DEFAULT_LIMITS,
  isInteger,
  LARGEST_COUNTER,
  type Condition,
  type Equality,
  type Limits,
  type Machine,
  type Transition,
  type Value,
} from './spec.js';

export const FORMAT_VERSION = 1;

const keys = (are: string, names: string): { names: Set<string>; are: string } => ({
  are,
  names: new Set(names.split(' ')),
});
const SPEC_KEYS = keys(
  'a key of a state machine',
  'fields initial transitions invariants goal name description candidate int_bound max_states expect expect_states format $schema $comment',
);
const TRANSITION_KEYS = keys('a key of a transition', 'label when set $comment');
const CONDITION_KEYS = keys('a kind of condition', 'forbid require');
const UPDATE_KEYS = keys('a kind of update', 'incr decr');

export function parseMachine(file: SourceFile, overrides: Partial<Limits> = {}): Machine {
  return new Reader(new JsonDocument(file), overrides).machine();
}

/** For a reader that searches nothing, and so need not know what `--int-bound` a check would be given. */
export function parseWithAnyIntegers(file: SourceFile): Machine {
  return parseMachine(file, { intBound: Number.MAX_SAFE_INTEGER });
}

class Reader {
  private readonly top: Map<string, Node>;
  private readonly limits: Limits;
  private readonly fields = new Map<string, number>();
  /** The integers that each field is given or compared with. */
  private readonly integers: Node[][] = [];
  private readonly updates: { field: number; node: Node }[] = [];

  constructor(
    private readonly json: JsonDocument,
    overrides: Partial<Limits>,
  ) {
    this.top = json.members(json.root, SPEC_KEYS);
    const limit = (key: string, least: number): number | undefined =>
      this.optional(key, (node) => json.integer(node, least));
    const own = { intBound: limit('int_bound', 0), maxStates: limit('max_states', 1) };
    this.limits = {
      intBound: overrides.intBound ?? own.intBound ?? DEFAULT_LIMITS.intBound,
      maxStates: overrides.maxStates ?? own.maxStates ?? DEFAULT_LIMITS.maxStates,
    };
  }

  machine(): Machine {
    const { json } = this;
    this.optional('format', (node) => {
      if (node.value !== FORMAT_VERSION)
        throw json.fault(node, `this rsm reads format ${FORMAT_VERSION}, not ${describe(node)}`);
    });
    for (const key of ['name', 'expect']) this.optional(key, (node) => json.text(node));
    this.optional('expect_states', (node) => json.integer(node, 0));

    for (const node of json.items(this.required('fields'))) {
      if (this.fields.has(json.text(node))) throw json.fault(node, `the field ${describe(node)} is listed twice`);
      this.fields.set(json.text(node), this.fields.size);
      this.integers.push([]);
    }
    const machine: Machine = {
      ...this.limits,
      fields: [...this.fields.keys()],
      initial: this.initial(this.required('initial')),
      transitions: json.items(this.required('transitions')).map((node, index) => this.transition(node, index)),
      invariants:
        this.optional('invariants', (node) =>
          [...json.members(node)].map(([name, body]) => this.condition(name, body)),
        ) ?? [],
      goal: this.optional('goal', (node) => this.condition('goal', node)),
    };
    this.vetCounters(machine);
    return machine;
  }

  private required(key: string): Node {
    const node = this.top.get(key);
    if (!node) throw this.json.fault(this.json.root, `the key "${key}" is missing`);
    return node;
  }

  private optional<T>(key: string, read: (node: Node) => T): T | undefined {
    const node = this.top.get(key);
    return node && node.type !== 'null' ? read(node) : undefined;
  }

  private initial(node: Node): Value[] {
    const values = new Map(this.byField(node).map(([field, value]) => [field, this.bounded(field, value)]));
    return [...this.fields].map(([name, field]) => {
      const value = values.get(field);
      if (value === undefined) throw this.json.fault(node, `the field ${JSON.stringify(name)} has no initial value`);
      return value;
    });
  }

  private transition(node: Node, index: number): Transition {
    const { json } = this;
    const members = json.members(node, TRANSITION_KEYS);
    const [label, when, set] = ['label', 'when', 'set'].map((key) =>
      members.get(key)?.type === 'null' ? undefined : members.get(key),
    );
    const updates = set ? this.byField(set) : [];
    if (updates.length === 0) throw json.fault(set ?? node, 'a transition needs a "set" with at least one field');
    const equality = ([field, value]: [number, Node]): Equality => ({ field, value: this.bounded(field, value) });
    return {
      label: label ? json.text(label) : `t${index}`,
      when: when ? this.byField(when).map(equality) : [],
      assigns: updates.filter(([, value]) => value.type !== 'object').map(equality),
      adds: updates
        .filter(([, value]) => value.type === 'object')
        .map(([field, update]) => {
          const [kind, amount] = this.soleMember(update, UPDATE_KEYS);
          this.updates.push({ field, node: update });
          return { field, amount: (kind === 'incr' ? 1 : -1) * json.integer(amount) };
        }),
      locate: () => json.locate(node),
    };
  }

  private condition(name: string, node: Node): Condition {
    const [kind, body] = this.soleMember(node, CONDITION_KEYS);
    const terms = this.byField(body).map(([field, value]) => ({ field, value: this.literal(value) }));
    if (terms.length === 0) throw this.json.fault(body, 'must name at least one field');
    return { name, kind: kind as Condition['kind'], terms, locate: () => this.json.locate(node) };
  }

  private soleMember(node: Node, known: typeof UPDATE_KEYS): [string, Node] {
    const [member, ...more] = this.json.members(node, known);
    if (!member || more.length > 0)
      throw this.json.fault(node, `must have exactly one of ${[...known.names].join(' and ')}`);
    return member;
  }

  private byField(node: Node): [number, Node][] {
    const members = this.json.members(node, { names: this.fields, are: 'a declared field' });
    return [...members].map(([name, value]) => [this.fields.get(name) ?? 0, value]);
  }

  private literal(node: Node): Value {
    if (
      node.type === 'array' ||
      node.type === 'object' ||
      (Math.abs(Number(node.value)) === Infinity && node.type === 'number')
    ) {
      throw this.json.fault(node, `a value must be a string, a number, a boolean or null, not ${describe(node)}`);
    }
    // -0 is 0.
    return node.value === 0 ? 0 : (node.value as Value);
  }

  private bounded(field: number, node: Node): Value {
    const value = this.literal(node);
    if (!isInteger(value)) return value;
    if (Math.abs(value) > this.limits.intBound) {
      throw this.json.fault(
        node,
        `${value} is outside int_bound (${this.limits.intBound}); raise "int_bound" or --int-bound`,
      );
    }
    this.integers[field]?.push(node);
    return value;
  }

  private vetCounters({ fields, initial, transitions }: Machine): void {
    const assigned = transitions.flatMap(({ assigns }) => assigns).filter(({ value }) => isInteger(value));
    const holdsInteger = new Set(assigned.map(({ field }) => field));
    for (const [field, node] of new Map(this.updates.toReversed().map((update) => [update.field, update.node]))) {
      if (!isInteger(initial[field]) && !holdsInteger.has(field)) {
        throw this.json.fault(
          node,
          `incr and decr need a whole number, and ${JSON.stringify(fields[field])} never holds one`,
        );
      }
      const huge = this.integers[field]?.find(({ value }) => Math.abs(value as number) > LARGEST_COUNTER);
      if (huge) throw this.json.fault(huge, `a field with incr or decr must stay within ${LARGEST_COUNTER}`);
    }
  }
}
