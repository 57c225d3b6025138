/** A trace as a file in the Informal Trace Format. */
import type { ItfValue, Trace } from '../evidence.js';
import { itfOpaque } from './itf.js';
import { numberAt } from './trace.js';
import { commonType, inFormOf, parseType } from './value-types.js';
import type { Fields } from './values.js';

type Notes = Record<string, unknown>;

/** ITF wants every variable in every state, but a FizzBee role has none before it is created. */
export const ABSENT = '(absent)';

/** What a file holds. With no trace, it has no states. `declared` has the types that a TLA+ spec shows. */
export function itfDocument(trace: Trace | null | undefined, meta: Notes, declared?: Record<string, string>): object {
  const { states = [], loop = null, loopStep, omitted } = trace ?? {};
  // Without those, what looks like a record or a sequence may be a function.
  const isTyped = declared !== undefined || !isOfTla(meta);
  const types = new Map(Object.entries(declared ?? {}).map(([name, notation]) => [name, parseType(notation)]));
  const variables = [...new Set(states.flatMap(({ values }) => Object.keys(values)))].map((name) => {
    const type = types.get(name);
    const column = states.map(({ values }) => inFormOf(type, valueIn(values, name)));
    // ITF keeps names that start with # for itself.
    return { name: name.replace(/^_*#/, '_$&'), column, notation: isTyped && commonType(column, type) };
  });
  const typed = variables.flatMap(({ name, notation }) => (notation ? [[name, notation] as const] : []));
  return {
    '#meta': {
      format: 'ITF',
      ...asTexts({ ...meta, omitted }),
      varTypes: typed.length > 0 ? Object.fromEntries(typed) : undefined,
    },
    vars: variables.map(({ name }) => name),
    states: states.map(({ action, picks, call }, index) => ({
      '#meta': {
        index: numberAt(index, omitted),
        ...asTexts({ action, picks, call, loopStep: index === states.length - 1 && !omitted ? loopStep : undefined }),
      },
      ...Object.fromEntries(variables.map(({ name, column }) => [name, column[index]])),
    })),
    // With a part missing, the states do not make that loop.
    loop: omitted ? undefined : (loop ?? undefined),
  };
}

export function valueIn(values: Fields, variable: string): ItfValue {
  return (Object.hasOwn(values, variable) ? values[variable] : undefined) ?? itfOpaque(ABSENT);
}

export function isOfTla({ source }: Notes): boolean {
  return typeof source === 'string' && /\.(tla|cfg)$/i.test(source);
}

/** A reader such as the Rust crate `itf` takes only strings in a `#meta`. */
function asTexts(notes: Notes): Record<string, string> {
  const given = Object.entries(notes).filter(([, note]) => note !== undefined && note !== null);
  return Object.fromEntries(
    given.map(([name, note]) => [name, typeof note === 'string' ? note : JSON.stringify(note)]),
  );
}
