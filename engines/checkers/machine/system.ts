/** A machine as a System, through the plain interpreter. A state's row has a code for each field's value. */
import { Failure } from '../../core/ir/failure.js';
import type { Coverage, Label, State, System } from '../../core/system.js';
import type { ItfValue } from '../../evidence.js';
import type { Machine, Value } from '../../languages/machine/spec.js';
import type { Dropped } from './explore.js';
import { step, stoppingField } from './interpreter.js';
import { valuesOf } from './report.js';

export class MachineSystem implements System {
  readonly width: number;
  /** The first step of each kind that could not be taken. */
  readonly dropped: Partial<Record<'overflow' | 'not-integer', Dropped>> = {};
  private readonly values: Value[] = [];
  private readonly codes = new Map<Value, number>();
  private readonly row: State;

  constructor(private readonly machine: Machine) {
    this.width = machine.fields.length;
    this.row = new Int32Array(this.width);
  }

  initial(visit: (state: State) => boolean): Coverage {
    return this.steps(undefined, (state) => visit(state));
  }

  successors(from: State, visit: (to: State) => boolean): Coverage {
    // The search would take a second argument for the state's key.
    return this.steps(from, (to) => visit(to));
  }

  steps(from: State | undefined, visit: (to: State, label: () => Label) => boolean): Coverage {
    const { machine } = this;
    if (!from)
      return visit(this.encode(machine.initial), () => ({ action: 'init', picks: {} })) ? 'complete' : 'stopped';
    const state = this.decode(from);
    let coverage: Coverage = 'complete';
    for (const transition of machine.transitions) {
      const next = step(machine, transition, state);
      if (next === 'disabled') continue;
      if (typeof next === 'string') {
        const field = stoppingField(machine, transition, state)!;
        this.dropped[next] ??= { transition, field: machine.fields[field]!, value: state[field] };
        coverage = new Failure('too-large', `${transition.label} cannot add to ${machine.fields[field]!}`);
      } else if (!visit(this.encode(next), () => ({ action: transition.label, picks: {} }))) {
        return 'stopped';
      }
    }
    return coverage;
  }

  show(state: State): Record<string, ItfValue> {
    return valuesOf(this.machine, this.decode(state));
  }

  private encode(state: readonly Value[]): State {
    const { codes, values, row } = this;
    for (const [field, value] of state.entries()) {
      if (!codes.has(value)) codes.set(value, values.push(value) - 1);
      row[field] = codes.get(value)!;
    }
    return row;
  }

  private decode(row: State): Value[] {
    return Array.from(row, (code) => this.values[code] ?? null);
  }
}
