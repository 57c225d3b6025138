/** Which of a project's models a sweep of some folder takes. */
import { dirname, join, relative, resolve, sep } from 'node:path';
import { traitsOf } from '../verdict/label.js';
import type { ProjectModel } from './model.js';
import { matcher, type Selection, type SkippedFile } from './walk.js';

/** The paths in the result start as the folder's does, like those of the specs that are found. */
export function listedIn(
  folder: string,
  { project, exclude = [] }: Selection,
): { models: ProjectModel[]; skipped: SkippedFile[] } {
  const [models, skipped]: [ProjectModel[], SkippedFile[]] = [[], []];
  const takesAll = project && resolve(dirname(project.path)) === resolve(folder);
  const isInside = (path: string): boolean => relative(folder, path).split(sep)[0] !== '..';
  const shown = (path: string): string => join(folder, relative(folder, path));
  const matches = matcher(folder, exclude);
  const isExcluded = (path: string): boolean =>
    relative(folder, path) !== '' && (matches(path) || (isInside(path) && isExcluded(dirname(path))));

  for (const listed of project?.models ?? []) {
    const model = { ...listed, spec: shown(listed.spec), config: listed.config && shown(listed.config) };
    const files = [model.spec, model.config ?? []].flat();
    if (!takesAll && !files.some(isInside)) continue;
    const why = model.skip ?? (files.some(isExcluded) ? 'excluded' : undefined);
    const traits = traitsOf({ ...model, config: undefined });
    const size = model.skip && model.tooLarge && !files.some(isExcluded) ? { tooLarge: true as const } : {};
    if (why === undefined) models.push(model);
    else skipped.push({ path: model.config ?? model.spec, reason: traits ? `${traits}: ${why}` : why, ...size });
  }
  return { models, skipped };
}
