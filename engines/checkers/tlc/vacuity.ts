import { locationOf } from '../../kit/source.js';
import type { Sources } from '../../kit/sources.js';
import { namesIn } from '../../languages/tla/config.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { allParsed, isDefined, reach } from '../../languages/tla/reach.js';
import { unusedActions } from '../../languages/tla/unused-actions.js';
import { CODES, type Message } from './messages.js';

/** The second number counts every step taken, new state or not. The brackets give a disjunct that has no name. */
const ACTION = /^<(\S+) line [^>(]*(?:\((\d+) [\d ]+\))?>: \d+:(\d+)/;

/** Undefined when the run has no whole report of coverage. */
export function deadActionsIn(messages: Message[], { config }: TlaModel): string[] | undefined {
  if (!messages.some(({ code }) => code === CODES.coverageEnd || code === CODES.slowCoverageEnd)) return undefined;
  const next = [...namesIn(config, 'NEXT'), 'Next'];
  const fired = new Map<string, boolean>();
  for (const { text } of messages.filter(({ code }) => code === CODES.actionCoverage)) {
    const [, name, line, steps] = ACTION.exec(text) ?? [];
    const label = name && line && next.includes(name) ? `${name} at line ${line}` : name;
    if (label) fired.set(label, fired.get(label) === true || steps !== '0');
  }
  return fired.size > 0 ? [...fired].flatMap(([label, ever]) => (ever ? [] : label)) : undefined;
}

/** Undefined when the grammar refuses a module. */
export function constantInvariants({ modules, config }: TlaModel): string[] | undefined {
  if (!allParsed(modules)) return undefined;
  const varying = ['TLCGet', ...modules.flatMap(({ variables }) => variables.map(({ name }) => name))];
  return namesIn(config, 'INVARIANT').filter((name) => {
    // The configuration can put any definition in the place of one that the invariant uses.
    const { names } = reach(modules, [name, ...namesIn(config, 'CONSTANT')]);
    return isDefined(modules, name) && !varying.some((variable) => names.has(variable));
  });
}

export function unusedActionSigns(model: TlaModel, sources: Sources): string[] {
  return unusedActions(model, sources)
    .filter(({ mentionedIn }) => mentionedIn.length === 0)
    .map(({ name, module: { file }, node }) => {
      const place = `${file.path}:${locationOf(file, node.start).line}`;
      return `the action ${name} (${place}) is no part of the next-state action, and nothing else uses it`;
    });
}
