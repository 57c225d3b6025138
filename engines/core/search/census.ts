/** Counts the values that each variable takes in a search's states. It reads the table, so the search does no work for it. */
import { IntList } from '../memory.js';
import type { State } from '../system.js';
import type { BreadthFirstSearch } from './breadth-first.js';
import { StateTable } from './state-table.js';

/** Most variables have few values, so nearly every code is found among these and costs no look-up. */
const RECENT = 1024;

export class Census {
  /** By variable. */
  readonly distinctValues: number[];
  /** By variable: the latest state that gave it a new value. */
  private readonly latest: number[];
  private counted = 0;
  private readonly row: State;
  private readonly recent: Int32Array;
  /** Codes mostly lie close together, so one entry serves 32 of them: a variable and a stretch, with a bit for each. */
  private readonly stretches: StateTable;
  private readonly bits: IntList;
  private readonly key = new Int32Array(2);

  constructor(private readonly search: BreadthFirstSearch) {
    const { width } = search.table;
    this.row = new Int32Array(width);
    this.distinctValues = Array.from(this.row);
    this.latest = Array.from(this.row);
    // Each place starts with a code that does not belong there.
    this.recent = new Int32Array(width * RECENT).map((_, place) => place + 1);
    this.stretches = new StateTable(this.key.length, search.memory);
    this.bits = new IntList(search.memory);
  }

  /** Takes in the states that were stored since the last time. Throws OutOfMemory if there is no room for that. */
  update(): void {
    const { row, recent } = this;
    const { table } = this.search;
    for (; this.counted < table.count; this.counted++) {
      table.state(this.counted, row);
      for (let variable = 0; variable < row.length; variable++) {
        const code = row[variable]!;
        const place = variable * RECENT + (code & (RECENT - 1));
        if (recent[place] === code) continue;
        this.add(variable, code);
        recent[place] = code;
      }
    }
  }

  /** The variables that took a new value in the later half of the search, or in its last few depths. */
  growing(): number[] {
    const { expanded, table } = this.search;
    // Where each depth is many times as large as the one before, this is about where the depth before this one lies.
    const lately = Math.max(1, (expanded * (expanded / table.count)) / 2);
    return this.latest.flatMap((state, variable) => (state >= lately ? variable : []));
  }

  private add(variable: number, code: number): void {
    const { key, bits } = this;
    key[0] = variable;
    key[1] = code >> 5;
    const stretch = this.stretches.add(key, -1);
    if (stretch === bits.length) bits.push(0);
    const bit = 1 << code;
    if (bits.exchange(stretch, bits.at(stretch) | bit) & bit) return;
    this.distinctValues[variable]!++;
    this.latest[variable] = this.counted;
  }
}
