/** What a model is made of, in a form in which two versions of it can be compared. */
import type { Task } from './language.js';

/** A property, a fairness condition or a constant. */
export interface Part {
  name: string;
  /** Digests of what it says, each taken in another way. Two parts that share one say the same. */
  meanings: string[];
  /** A few words for a reader, such as a constant's value. */
  text?: string;
}

export interface Action {
  /** Its own, and those of the actions that it only hands on to. */
  names: string[];
  /** What a state graph calls its steps. A report uses the first. */
  labels: [string, ...string[]];
}

export interface Anatomy {
  /** What to call the steps that belong to no action. */
  step: string;
  /** All that the step reaches, whether or not they fire. Missing where only the state graph can tell. */
  actions?: Action[];
  /** The names of whatever else the step reaches, such as an action that does a part of a step. */
  helpers?: string[];
  properties: Part[];
  fairness: Part[];
  /** What a constant stands for, where that is known better than by its text. */
  meaningsOfConstant?(name: string): string[];
}

/** Reads it from the text alone. Throws a Refusal for a fault in the spec. */
export type AnatomyReader = (task: Task) => Anatomy;
