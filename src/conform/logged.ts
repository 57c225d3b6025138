/** What a log tells of its steps. A PASS says nothing of the rest, so it must not tell too little. */
import { distance } from 'fastest-levenshtein';
import { Refusal, type Problem } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import type { Followed } from './followed.js';
import type { Entry } from './entry.js';
import type { Line } from './log.js';
import type { Sign } from './model.js';

const PARTS = ['action', 'picks', 'state'] as const;
const MOST_TYPOS = 2;
/** Some logs have fields whose names never come again. */
const MOST_SUSPICIONS = 10_000;

type Part = (typeof PARTS)[number];

/** What a field that a line has besides its parts may have been meant for. */
interface Suspicion {
  /** The part whose name is like its own. */
  resembles?: Part;
  /** The part that may hold a field of its name. */
  belongsIn?: Part;
}

export class Logged {
  readonly variables = new Set<string>();
  /** By the name of a field that was not compared. */
  readonly signs = new Map<string, Sign>();
  private hasPicks = false;
  private namesActions = false;
  private readonly suspicions = new Map<string, Suspicion>();

  constructor(
    private readonly model: Followed,
    private readonly by: string | undefined,
  ) {}

  get compared(): string[] {
    return [...this.model.variables].filter((name) => this.variables.has(name));
  }

  /** Throws a Refusal for a line that has one of its parts under a wrong name, where it would not be compared. */
  vet({ entry, fields }: Line): void {
    this.note(entry);
    for (const name in fields) {
      if (name === 'action' || name === 'picks' || name === 'state' || name === this.by) continue;
      const { resembles, belongsIn } = this.suspicionOf(name);
      if (resembles && entry[resembles] === undefined && this.couldBe(resembles, name, fields[name])) {
        throw new Refusal('bad-input', `the field "${name}" would not be compared: is "${resembles}" meant?`);
      }
      if (belongsIn && entry[belongsIn] === undefined && !this.signs.has(name)) {
        this.signs.set(name, {
          message: `the log's field "${name}" is not compared: does it belong in "${belongsIn}"?`,
          advice: `Move "${name}" into "${belongsIn}", or rename it.`,
        });
      }
    }
  }

  private note({ action, picks, state }: Entry): void {
    for (const name in state) this.variables.add(name);
    this.hasPicks ||= picks !== undefined && Object.keys(picks).length > 0;
    this.namesActions ||= action !== undefined;
  }

  shortfall(): Problem | undefined {
    if (this.hasPicks || this.namesAChoice() || !this.model.areConstant(this.variables)) return undefined;
    const message = 'the log says only what is true of every step, so nothing was checked';
    return { reason: 'bad-input', message, advice: 'Log the picks, or a variable that changes.' };
  }

  /** To name a model's only action says nothing, if it is always possible. */
  private namesAChoice(): boolean {
    const { model } = this;
    return this.namesActions && (model.actions.size > 1 || model.canHalt());
  }

  private suspicionOf(name: string): Suspicion {
    const { model, suspicions } = this;
    const known = suspicions.get(name);
    if (known) return known;
    if (suspicions.size === MOST_SUSPICIONS) suspicions.clear();
    const suspicion: Suspicion = {
      resembles: PARTS.find((part) => distance(part, name.toLowerCase()) <= MOST_TYPOS),
      belongsIn: model.variables.has(name) ? 'state' : model.picksOf()?.has(name) ? 'picks' : undefined,
    };
    suspicions.set(name, suspicion);
    return suspicion;
  }

  /** A log's own fields, such as "status" or "ticks", have such names too, so it is the value that tells. */
  private couldBe(part: Part, name: string, value: unknown): boolean {
    const { model } = this;
    if (part === 'action') return typeof value === 'string' && model.actions.has(value);
    if (!isObject(value)) return false;
    const known = part === 'state' ? model.variables : model.picksOf();
    const names = Object.keys(value);
    return names.some((each) => known?.has(each)) || (names.length > 0 && name.toLowerCase() === part);
  }
}
