/** Makes each help stand alone. It is loaded only when help is asked for. */
import type { Command } from 'commander';
import { languagesHelp } from './languages.js';
import { FIRST_STEPS, GROUPS, VERDICTS } from './topics.js';

/** `asked` is the command whose help will be shown. Only that of a check needs the checkers loaded. */
export async function addHelp(program: Command, asked: string): Promise<void> {
  const mode = (['check', 'verify'] as const).find((each) => asked === each || asked === `${each}-all`);
  const languages = mode ? await languagesHelp(mode) : [];
  const listed: Command[] = [];
  for (const [heading, topics] of Object.entries(GROUPS)) {
    for (const [name, { summary, notes, exits, examples }] of Object.entries(topics)) {
      const command = program.commands.find((each) => each.name() === name) as Command;
      listed.push(command.helpGroup(heading).summary(summary));
      const text = paragraphs(name === asked ? languages : [], notes ?? [], closing(exits, examples));
      for (const each of [command, ...command.commands]) each.addHelpText('after', text);
    }
  }
  program.addHelpText('after', paragraphs(closing(VERDICTS, FIRST_STEPS))).configureHelp({
    // Commander would take the groups in the order in which their commands were added.
    groupItems: (_all, visible, headingOf) => groupedInOrder(visible, headingOf),
    visibleCommands: () => [...new Set([...listed, ...program.commands])],
    subcommandTerm: (command) => command.name(),
  });
}

function groupedInOrder<T>(items: T[], headingOf: (item: T) => string): Map<string, T[]> {
  return new Map(items.map(headingOf).map((heading) => [heading, items.filter((item) => headingOf(item) === heading)]));
}

function closing(exits: string | undefined, examples: string): string[] {
  return [...(exits ? [`Exit codes:${exits}`] : []), `Examples:${examples}`];
}

function paragraphs(...parts: (string | string[])[]): string {
  return `\n${parts.flat().join('\n\n')}`;
}
