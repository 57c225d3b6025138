/** Adds lines to the end of the workspace's copies of the modules, so that the user's own keep their numbers. */
import type { Workspace } from '../../../host.js';
import { applyEdits, type Edit } from '../../../kit/edits.js';
import { endOf, type Module } from '../../../languages/tla/model.js';

/** `edits` must keep the number of lines too. */
export function writeWith(workspace: Workspace, module: Module, lines: string[], edits: Edit[] = []): void {
  const { text, path } = module.file;
  const added = lines.length > 0 ? [{ start: endOf(module), end: endOf(module), text: `\n${lines.join('\n')}\n` }] : [];
  workspace.write(`model/${module.stem}.tla`, applyEdits(text, [...edits, ...added]).text, path);
}
