/** Reads a trace in the Informal Trace Format as the lines of a log. */
import { traceOf } from '../../engines/checkers/quint/trace.js';
import { Refusal, type Trace, type TraceState, type TraceStep } from '../../engines/evidence.js';
import { restoredState } from '../../engines/kit/itf-restore.js';
import { isObject } from '../../engines/kit/json.js';
import { unrolled } from '../../engines/kit/trace.js';
import { stepAsNamedIn, withBareInstances } from './counterexample.js';
import type { Followed } from './followed.js';
import { parseLine } from './lines.js';
import type { Entry } from './entry.js';
import { fieldsOf, Layout } from './plain.js';
import type { Fields } from './types.js';

/** A line of a log may begin with a field of one of these names too, but hardly with such a value. */
const OPENING =
  /^\s*\{\s*(?:"#meta"\s*:|"(?:vars|params)"\s*:\s*\[[^\]]*\]\s*,\s*"(?:#meta|vars|params|states|loop)"|"states"\s*:\s*\[\s*\{)/;

export function opensTrace(text: string): boolean {
  if (!OPENING.test(text)) return false;
  try {
    return 'states' in (JSON.parse(text.trimStart().split('\n', 1).join()) as object);
  } catch {
    // A trace may be spread over many lines.
    return true;
  }
}

export type SavedStep = TraceState & Pick<Entry, 'namesChoices' | 'omitsParameters'>;

/** The first entry gives the state that the run starts in. Throws a Refusal with no location. */
export function entriesOfTrace(text: string): Entry[] {
  return stepsOfTrace(text).map(entryOf);
}

export function entryOf({ action, picks, call, values, namesChoices, omitsParameters }: SavedStep, at: number): Entry {
  const written = fieldsOf(values, new Layout());
  const state = omitsParameters ? (withBareInstances(written) as Fields) : written;
  if (at === 0) return { state, omitsParameters, isStart: true };
  return {
    action: action || undefined,
    picks: picks && fieldsOf(picks, new Layout()),
    call: call && { action: call.action, picks: fieldsOf(call.picks, new Layout()) },
    state,
    namesChoices,
    omitsParameters,
  };
}

/** Throws a Refusal with no location. */
export function stepsOfTrace(text: string): SavedStep[] {
  let itf: unknown;
  try {
    itf = parseLine(text);
  } catch {
    throw new Refusal('bad-input', 'it begins as an ITF trace, but is not one JSON object');
  }
  const { states, loop, '#meta': meta }: Record<string, unknown> = isObject(itf) ? itf : {};
  if (!Array.isArray(states) || !states.every(isObject))
    throw new Refusal('bad-input', 'the ITF trace has no list of "states"');
  if (isObject(meta) && meta.omitted) throw new Refusal('bad-input', 'the ITF trace leaves out some of its states');
  try {
    // rsm's own reports say in `#meta` what a step was, and name its picks as a log does.
    const restored = states.map((state) => restoredState(state, meta));
    const notes = restored.map(({ '#meta': note }): Partial<TraceStep & Pick<Trace, 'loopStep'>> =>
      isObject(note) ? note : {},
    );
    const read = (traceOf({ states: restored, loop: 0 }, '')?.states ?? []).map((step, at): SavedStep => {
      const { action, picks, call } = notes[at] ?? {};
      if (step.action || typeof action !== 'string') return { ...step, namesChoices: true };
      return { ...step, action, picks: isObject(picks) ? picks : undefined, call };
    });
    const steps = unrolled({
      states: read,
      loop: typeof loop === 'number' ? loop : null,
      loopStep: notes.at(-1)?.loopStep,
    });
    // Reading them is what shows whether they are in that form.
    steps.forEach(entryOf);
    const isOfFizzBee = isObject(meta) && /\.fizz$/i.test(String(meta.source));
    return isOfFizzBee ? steps.map((step) => ({ ...step, omitsParameters: true })) : steps;
  } catch {
    throw new Refusal('bad-input', 'the trace has a value that is not in the form of ITF');
  }
}

/** Another tool may put its module before a variable's name, and name a step after an action that is only around it. */
export function inTermsOf(model: Followed, entry: Entry): Entry {
  const { action, picks } = stepAsNamedIn(model, entry);
  const named = (name: string): string => (model.variables.has(name) ? name : name.replace(/^.*::/, ''));
  const namesNoStep = action !== undefined && !model.actions.has(action) && model.defines(action);
  return {
    ...entry,
    action: namesNoStep ? undefined : action,
    picks,
    state: Object.fromEntries(Object.entries(entry.state ?? {}).map(([name, value]) => [named(name), value])),
  };
}
