/** What a project file says. */
import type { SourceLocation } from '../../engines/evidence.js';
import type { Expectation } from './expectation.js';

/** Arguments from a project file. They may do no more than a header's. */
export interface ModelArgs {
  tokens: string[];
  /** A file that they name is found from the folder of this one. */
  location: SourceLocation;
}

/** One way to check a spec. Its paths are absolute, or start from the working folder. */
export interface ProjectModel {
  spec: string;
  config?: string;
  name?: string;
  engine?: string;
  args?: ModelArgs;
  /** One cell of the matrix. */
  constants: Record<string, string>;
  expect?: Omit<Expectation, 'states'>;
  states?: number;
  /** Conditions that some state must meet. */
  reach?: string[];
  /** Why it is not run. */
  skip?: string;
  location: SourceLocation;
}

export interface Project {
  path: string;
  sha256: string | null;
  libraries: string[];
  /** Globs, from the file's folder. */
  exclude: string[];
  timeoutMs?: number;
  /** The skipped ones too. */
  models: ProjectModel[];
}
