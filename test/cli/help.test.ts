import { split } from 'shlex';
import { expect, test } from 'vitest';
import { parseFlags } from '../../engines/kit/flags.js';
import { defaultChecker, languageOf, LANGUAGES } from '../../engines/registry.js';
import { addHelp } from '../../src/cli/help/index.js';
import { createProgram } from '../../src/cli/main.js';
import { Output } from '../../src/cli/output.js';
import { bare, folderWith, rsm } from '../support/cli.js';

const newProgram = () => createProgram({ output: new Output(false), words: [], passThrough: [] });
const everyCommand = (command) => [command, ...command.commands.flatMap(everyCommand)];
const pathOf = (command) => (command.parent ? [...pathOf(command.parent), command.name()] : []);
const COMMANDS = everyCommand(newProgram()).map((command) => pathOf(command).join(' '));

async function helpOf(name) {
  const program = newProgram();
  await addHelp(program, name.split(' ')[0]);
  let text = '';
  everyCommand(program)
    .find((command) => pathOf(command).join(' ') === name)
    .configureOutput({ writeOut: (part) => (text += part), getOutHelpWidth: () => 80, getOutHasColors: () => false })
    .outputHelp();
  return text;
}

/** The words after `rsm`, without the shell's own. */
const examplesIn = (help) =>
  [...help.slice(help.indexOf('\nExamples:')).matchAll(/^ {2}(?:[^#].* \| )?rsm ([^<\n]*)/gm)].map(([, line]) =>
    split(line),
  );

/** The command that takes these words, which is not run. Throws if it would refuse them. */
async function parsed(words) {
  const program = newProgram();
  let found;
  for (const command of everyCommand(program).filter(({ commands }) => commands.length === 0))
    command.action(() => void (found = command));
  await program.parseAsync(words, { from: 'user' });
  return found;
}

test.for(COMMANDS)('the help of `rsm %s` fits 80 columns, and has examples that it accepts', async (name) => {
  const help = await helpOf(name);
  expect(help.split('\n').filter((line) => line.length > 80)).toEqual([]);
  const examples = examplesIn(help);
  expect(examples.some((words) => words.join(' ').startsWith(name))).toBe(true);
  for (const words of examples) {
    const command = await parsed(words);
    const { args } = command;
    const firstFlag = args.findIndex((word) => /^-./.test(word));
    if (firstFlag < 0) continue;
    const language = languageOf(args[0]);
    const named = language.checkers.find((each) => each.name === command.opts().engine);
    const usual = command.name() === 'reach' ? language.checkers.at(-1) : defaultChecker(language, command.name());
    const { grammar } = (await (named ?? usual).load()).checker;
    for (const { name: flag, values } of parseFlags(args.slice(firstFlag), grammar)) {
      const rule = grammar.rule(flag, values);
      expect([flag, Boolean(rule), rule?.refused]).toEqual([flag, true, undefined]);
    }
  }
});

test('a checker of its language accepts each flag that the help lists', async () => {
  const help = await helpOf('verify');
  for (const { checkers } of LANGUAGES) {
    const loaded = await Promise.all(checkers.map(async (each) => (await each.load()).checker));
    const paragraphs = loaded.flatMap((checker) => checker.help ?? []);
    expect(paragraphs).not.toHaveLength(0);
    for (const paragraph of paragraphs) expect(help).toContain(paragraph);
    const flags = [...paragraphs.join('\n').matchAll(/^ {2}(-[\w-]+)/gm)].map(([, flag]) => flag);
    const isAccepted = (flag) => loaded.some(({ grammar }) => grammar.rule(flag) && !grammar.rule(flag).refused);
    expect(flags.filter((flag) => !isAccepted(flag))).toEqual([]);
  }
});

test.for(['verify', 'check', 'verify-all'])('`rsm %s --help` says how to name a property', async (command) => {
  const { exitCode, stdout } = await rsm([command, '--help']);
  expect(exitCode).toBe(0);
  for (const part of ['--invariant <', '--temporal <', '--max-steps <', '-config <', 'INVARIANT', '3  UNPROVEN'])
    expect(stdout).toContain(part);
  expect(stdout).toContain(command === 'check' ? 'quint (default)' : 'apalache (default)');
});

test('`rsm --help` has each command once, under what it is for', async () => {
  const { stdout } = await rsm(['--help']);
  const groups = stdout.slice(0, stdout.indexOf('Exit codes:')).trim().split('\n\n').slice(3);
  const listed = groups.flatMap((group) => group.match(/(?<=^ {2})[a-z-]+/gm));
  expect(listed.toSorted()).toEqual(COMMANDS.filter((name) => /^\S+$/.test(name)).toSorted());
  expect(groups[0]).toMatch(/^Write and check a spec:\n {2}verify /);
  expect(stdout).not.toMatch(/^Commands:|--allow-axiom/m);
});

test('the first steps of `rsm --help` work with no engine', async () => {
  const cwd = folderWith();
  for (const words of examplesIn(await helpOf(''))) expect((await rsm(words, { cwd, env: bare() })).exitCode).toBe(0);
});
