/** Finds the rsm.json that governs a folder. */
import { dirname } from 'node:path';
import { confinePath, isConfined, type Confinement } from './confinement.js';
import type { Project } from './model.js';
import { readProject } from './project-file.js';
import { isProjectFile, projectPaths } from './project-paths.js';

export type { ProjectModel, ModelArgs, Project } from './model.js';

export { PROJECT_FILE } from './project-paths.js';

/** The nearest one, in the folder or above it. Throws a Refusal if it is broken. */
export function findProject(folder: string, confinement?: Confinement): Project | undefined {
  const path = projectPaths(folder)
    .filter((each) => isConfined(dirname(each), confinement))
    .find(isProjectFile);
  if (path === undefined) return undefined;
  if (confinement) confinePath(path, confinement.root);
  return readProject(path, confinement);
}
