/** What a project file says. */
import type { SourceLocation } from '../../engines/evidence.js';
import type { Expectation, Parts } from './expectation.js';

/** Arguments from a project file. They may do no more than a header's. */
export interface ModelArgs {
  tokens: string[];
  /** A file that they name is found from the folder of this one. */
  location: SourceLocation;
}

/** One way to check a spec. Its paths are absolute, or start from the working folder. */
export interface ProjectModel extends Parts {
  spec: string;
  config?: string;
  name?: string;
  engine?: string;
  args?: ModelArgs;
  /** One cell of the matrix. */
  constants: Record<string, string>;
  expect?: Omit<Expectation, 'states'>;
  /** A verdict that `rsm adopt` met and nobody has accepted. A sweep does not expect it. */
  found?: Omit<Expectation, 'states'>;
  states?: number;
  /** Conditions that some state must meet. */
  reach?: string[];
  minScore?: number;
  /** A command, which only `rsm replay` of a folder runs. */
  driver?: string;
  forbidden?: boolean | string[];
  /** Why it is not run. */
  skip?: string;
  /** It is skipped for its size, which a strict sweep does not accept. */
  tooLarge?: boolean;
  location: SourceLocation;
}

export interface Project {
  path: string;
  sha256: string | null;
  libraries: string[];
  /** Globs, from the file's folder. */
  exclude: string[];
  timeoutMs?: number;
  /** For a model that has none of its own. */
  minScore?: number;
  /** The skipped ones too. */
  models: ProjectModel[];
}
