/**
 * TLC's simulator can report a liveness violation that its own trace does not show. So a search of every behaviour
 * through the trace's states must find one too. Those are few, however large the model is.
 */
import { amend, type Evidence } from '../../../evidence.js';
import { findCulprit } from '../../../kit/culprit.js';
import { namesIn } from '../../../languages/tla/config.js';
import { tokenise } from '../../../languages/tla/lexer.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { extended } from '../../../languages/tla/terms.js';
import type { Message } from '../messages.js';
import type { Probe } from '../probe.js';

const ON_TRACE = 'RsmOnTrace';
const MODEL_VALUE = 'RsmValue_';
/** The standard modules whose operators TLC uses to print a value. */
const NOTATIONS: [string, RegExp][] = [
  ['TLC', /:>/],
  ['Integers', /-\d|\.\./],
];

/** `messages` are the simulation's. */
export async function confirmSimulatedLasso(
  model: TlaModel,
  evidence: Evidence,
  messages: Message[],
  probe: Probe,
): Promise<Evidence> {
  const states = messages.filter(({ level }) => level === 'state').map(({ text }) => text.replace(/^.*\n?/, '').trim());
  const { definitions, modelValues } = constraintTo(model, [...new Set(states)].filter(Boolean));
  const check = (properties: string[]): Promise<Evidence> =>
    probe({
      definitions,
      configLines: [
        ...modelValues.map((name) => `CONSTANT ${MODEL_VALUE}${name} = ${name}`),
        `CONSTRAINT ${ON_TRACE}`,
        ...properties.map((name) => `PROPERTY ${name}`),
      ],
    });
  const properties = namesIn(model.config, 'PROPERTY');
  const answer = await check(properties);
  const found = answer.counterexample;
  if (found) {
    // Older TLC does not name the property.
    const suspects = found.violated.length > 0 ? found.violated.slice(0, 1) : properties;
    const counterexample = await findCulprit(found, suspects, async (some) => {
      const again = await check(some);
      return again.counterexample ?? (again.finished ? 'hold' : 'unknown');
    });
    return amend(evidence, { counterexample });
  }
  const message = answer.finished
    ? "TLC's simulator stopped at a liveness violation that its own trace does not show"
    : "TLC's simulator reports a liveness violation, but it reports false ones too, and rsm could not confirm this one";
  const gap = { reason: 'checker-fault', message, advice: 'Check temporal properties without -simulate.' } as const;
  return amend(evidence, { counterexample: undefined, failure: undefined, gaps: [gap] });
}

/** A printed state is a predicate in TLA+, but for its model values, which need constants to stand for them. */
function constraintTo({ modules, root }: TlaModel, states: string[]): { definitions: string[]; modelValues: string[] } {
  const modelValues = new Set<string>();
  const predicates = states.map((state) => {
    const words = [...tokenise(state)];
    const spelt = words.map(({ kind, text, offset }, at) => {
      const after = words[at + 1];
      const space = after && after.offset > offset + text.length ? ' ' : '';
      const isLabel = after?.text === '=' || after?.text === '|';
      if (kind !== 'name' || isLabel || /^(\d+|TRUE|FALSE)$/.test(text)) return text + space;
      modelValues.add(text);
      return MODEL_VALUE + text + space;
    });
    return `(${spelt.join('').replace(/^\/\\/, '')})`;
  });
  const imported = extended(modules, root).flatMap(({ imports }) => imports);
  const lacking = NOTATIONS.filter(
    ([name, notation]) => !imported.includes(name) && states.some((each) => notation.test(each)),
  );
  const definitions = [
    ...lacking.map(([name]) => `INSTANCE ${name}`),
    ...[...modelValues].map((name) => `CONSTANT ${MODEL_VALUE}${name}`),
    `${ON_TRACE} ==`,
    ...predicates.map((predicate) => `  \\/ ${predicate}`),
  ];
  return { definitions, modelValues: [...modelValues] };
}
