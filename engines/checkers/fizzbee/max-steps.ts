/** FizzBee has no flag for a bound. This one declares `max_actions` for a run, with no edit to the user's files. */
import { dirname, join } from 'node:path';
import { flagValue, withoutFlags } from '../../kit/flags.js';
import type { Task } from '../../language.js';
import { frontMatterOf } from '../../languages/fizz/source.js';
import { overridden, withSettings } from './settings.js';

export function withMaxSteps<T extends Task>(task: T): T {
  const steps = flagValue(task.flags, '--max-steps');
  if (steps === undefined) return task;
  const { path, text } = task.spec;
  const bound = { options: { max_actions: Number(steps) } };
  const [yaml, frontMatter] = [join(dirname(path), 'fizz.yaml'), frontMatterOf(text)];
  const sources = task.sources.edited({
    [yaml]: withSettings(task.sources.has(yaml) ? task.sources.read(yaml).text : undefined, bound),
    // Where the front matter has that key, it wins.
    [path]: frontMatter ? text.replace(frontMatter, (own) => overridden(own, bound)) : text,
  });
  return { ...task, sources, spec: sources.read(path), flags: withoutFlags(task.flags, '--max-steps') };
}
