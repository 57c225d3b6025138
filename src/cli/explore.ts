import { Option, type Command } from 'commander';
import type { Session } from '../explore/session.js';
import { HELP } from '../explore/types.js';
import { renderResult } from '../report/result.js';
import { dialectOf } from '../report/story/changes.js';
import { storyOf } from '../report/story/index.js';
import { printable } from '../report/text.js';
import { renderStory } from '../report/trace.js';
import { pickSpec, type CheckFlags } from './check.js';
import { checkOptions, parseDuration, withJson, withModelOptions, withReport, type Context } from './options.js';
import type { Output } from './output.js';
import { inputsOf } from './run.js';

const AFTER_HELP = `
Commands, at the prompt or one a line on stdin:
${HELP.replace(/^/gm, '  ')}`;

export function addExploreCommand(program: Command, context: Context): void {
  withReport(withModelOptions(withJson(program.command('explore'))), 'html (a page to walk in), itf or json')
    .description('step through a model, at a prompt or from stdin')
    .argument('<spec>', 'a Quint, TLA+ or PlusCal spec')
    .argument('[args...]', "flags such as --step, --invariant or -config, which replace those in the spec's header")
    .option('--model <name>', 'the model of rsm.json, where the spec has several')
    .option('--timeout <time>', 'the limit for working out one action or expression (default: 5s)', parseDuration)
    // A walk always runs on the built-in checker and is never cached, but a line copied from `verify` may say so.
    .addOption(new Option('--engine <name>').hideHelp())
    .addOption(new Option('--no-cache').hideHelp())
    .addHelpText('after', AFTER_HELP)
    .action(async (first: string, rest: string[], flags: CheckFlags) => {
      const { output } = context;
      const { spec, args } = await pickSpec([first, ...rest]);
      const [{ openSession }, { openExploreReports }, { partsOfRequest }] = await Promise.all([
        import('../explore/session.js'),
        import('../report/explore/html.js'),
        import('../report/publish.js'),
      ]);
      const { report = [], model } = flags;
      const write = openExploreReports(report, await inputsOf([spec], context));
      output.publish = (failure) => (write(failure), []);
      const session = await openSession(spec, { ...checkOptions(flags, args, context), model, findsProject: true });
      if ('verdict' in session) return output.finish(session, () => renderResult(session, output.palette));

      // The reports can be opened while the prompt waits, and an interrupt leaves the walk in them.
      write(session);
      output.publish = () => (write(session), []);
      session.spared.push(...report.map((request) => partsOfRequest(request).file), '/dev/stdin');
      for (const warning of session.warnings) output.warn(warning);
      try {
        await converse(session, output);
      } finally {
        await session.close();
      }
      // A person has seen each slip and gone on, but a script has not.
      const result = { ...session.result, ...(process.stdin.isTTY && { exitCode: 0 }) };
      output.finish(result, () => [`=== ${printable(result.message)}`]);
    });
}

async function converse(session: Session, output: Output): Promise<void> {
  const [{ renderPosition, wordsOf }, { pipedLines, typedLines }] = await Promise.all([
    import('../report/explore/lines.js'),
    import('./stdin.js'),
  ]);
  const { palette, json } = output;
  const { explorer, spec } = session;
  const dialect = dialectOf(spec);
  const isPrompted = process.stdin.isTTY;
  // The one object of a script says it all.
  const show = (lines: string[]): void => {
    if (isPrompted || !json) output.progress(lines);
  };

  show(renderPosition(explorer.position, dialect, palette));
  if (isPrompted) show([palette.dim("Type a step's number or an action's name; help lists the commands.")]);
  const lines = isPrompted
    ? typedLines(json ? process.stderr : process.stdout, (line) => explorer.completionsOf(line))
    : pipedLines();
  for await (const line of lines) {
    const answer = await session.run(line);
    if (answer) {
      const { command, error, position, trace } = answer;
      const words = wordsOf(answer).map(printable);
      if (!isPrompted) show(['', palette.dim(`> ${printable(command)}`)]);
      if (error === undefined) show(words);
      else for (const [at, text] of words.entries()) output.note(at === 0 ? `error: ${text}` : text);
      if (position) show(renderPosition(position, dialect, palette));
      if (trace) show(renderStory(storyOf('The walk', trace, dialect, Infinity), palette));
    }
    if (explorer.hasQuit) break;
  }
  show(['']);
}
