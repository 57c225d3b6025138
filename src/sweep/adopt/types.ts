import type { Settings } from '../../check/options.js';
import type { Parts } from '../../spec/expectation.js';
import type { Identity } from '../../verdict/label.js';
import type { ExitCode, Reason, SCHEMA_VERSION } from '../../verdict/result.js';

/** An item of the project file's `models`, with paths that start from the working folder. */
export interface Entry extends Parts {
  spec: string;
  config?: string;
  name?: string;
  engine?: string;
  args?: string[];
  expect?: string;
  /** In the place of `expect`, until a person accepts it. */
  found?: string;
  states?: number;
  skip?: string;
  tooLarge?: true;
}

export interface LeftOut {
  name: string;
  why: string;
}

export interface Adopted {
  entry: Entry;
  /** The reason of the result behind it; null if nothing ran. */
  reason: Reason | null;
  /** The properties that nobody declared. */
  guessed: string[];
  /** The Boolean definitions that no model of the spec checks. */
  leftOut: LeftOut[];
  /** What a person should look at before committing it. */
  review: string[];
}

/** A model that is not written down, since its fault is the machine's. */
export interface Pending extends Pick<Entry, 'spec' | 'config' | 'name'> {
  message: string;
}

/** A verdict that takes a person's acceptance. */
export interface Finding extends Identity {
  /** As `expect` would have it. */
  found: string;
}

export interface AdoptOptions extends Pick<Settings, 'timeoutMs' | 'libraries' | 'heap'> {
  jobs?: number;
  /** Makes the gate expect each finding under the folder, old or new. */
  accept?: boolean;
  /** Called once, if another adopt is at work on the same file. */
  onWait?: () => void;
  onAdopted?(adopted: Adopted): void;
  onDone?(done: number, total: number): void;
}

export interface Adoption {
  schema: typeof SCHEMA_VERSION;
  exitCode: ExitCode;
  file: string;
  added: Adopted[];
  pending: Pending[];
  /** The findings that keep the gate red, of this run and of earlier ones. */
  unaccepted: Finding[];
  accepted: Finding[];
  /** Every model under the folder is skipped. */
  checksNothing: boolean;
  /** Configurations that fit no module. */
  unpaired: string[];
}
