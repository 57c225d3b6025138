/** What a walk through a model shows and answers. */
import type { Blocked, ItfValue, SourceLocation, Trace, Why } from '../../engines/evidence.js';

type Values = Record<string, ItfValue>;

export interface PossibleStep {
  /** The command that takes it. */
  number: number;
  action: string;
  picks: Values;
  /** The new values of the variables that it changes. */
  changes: Values;
}

/** A state, and the ways on from it. */
export interface Position {
  /** How many steps led here. Null while an initial state is to be chosen, and then those are the `steps`. */
  depth: number | null;
  /** The step that led here, with the old values of the variables that it changed. */
  after: { action: string; picks: Values; replaced: Values } | null;
  values: Values;
  /** The invariants that are false here, and the properties that the last step broke. */
  violated: { name: string; why?: Why }[];
  /** The constraints that keep a check from going on from here. */
  outside: string[];
  steps: PossibleStep[];
  /** The actions that have more steps than are listed, or may have among the choices that were not tried. */
  cut: { action: string; rest: 'more' | 'untried'; pickNames: string[] }[];
  /** The actions that cannot be taken. */
  disabled: string[];
  /** The actions and properties that fail an assertion here, or have no value. */
  failures: { name: string; message: string; location: SourceLocation | null }[];
}

/** It has the fields that its command calls for. */
export interface CommandAnswer {
  command: string;
  /** Why the command was not carried out. The walk is then as it was. */
  error?: string;
  message?: string;
  position?: Position;
  value?: ItfValue;
  /** Whether the action that `why` asks about can be taken. Null if the search for a step was cut. */
  enabled?: boolean | null;
  blocked?: Blocked[];
  /** For an invariant that `why` asks about. */
  why?: Why;
  trace?: Trace;
}

export interface ExploreResult {
  schema: 1;
  spec: string;
  /** 2 if a command failed. A walk claims nothing, so a broken invariant does not change it. */
  exitCode: 0 | 2;
  message: string;
  warnings: string[];
  /** Before the first command, and after the last. */
  start: Position;
  end: Position;
  answers: CommandAnswer[];
  /** Null until an initial state is chosen. */
  trace: Trace | null;
}

/** Enough to find a step again: the action, the arguments as they were typed, and its place among such steps. */
export type Turn = [action: string, args: string, place: number];

/** A command that cannot be carried out. The message says why, and what would do. */
export class CommandError extends Error {}

export const HELP = `<number>            take that step of the last list
<action>            take the action's first step
<action>(a: 1, ...) take its step with those arguments or variables' values
back [n]            undo one step, or n
steps [action]      list the steps again, or only those of one action
more                make the last list longer
print <expression>  evaluate it here, in the spec's language
why <action>        show what blocks an action, or what breaks an invariant
trace               show the walk so far
save <file>         write the walk as ITF
take <action>       take an action that has the name of a command
help, quit`;
