/** Checks a case in this process, and stands between the checker and each process that it starts. */
import { cpSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { vi } from 'vitest';
import { checkSpec } from '../../src/check/check.js';
import { graphOf } from '../../src/check/graph.js';
import { checkOptions, collect, withRunOptions } from '../../src/cli/options.js';
import * as processes from '../../src/run/process.js';
import * as tools from '../../src/run/tools.js';
import { sweep } from '../../src/sweep/sweep.js';
import { folderWith } from './cli.js';

const CORES = 2;
const CHOSEN_AT_RANDOM = [
  [/^\/scratch\/unexported\.jar:/, ''],
  [/^127\.0\.0\.1:\d+$/, '127.0.0.1:<port>'],
  [/^--seed=0x[\da-f]{12}$/, '--seed=<seed>'],
  [/(?<=^\/scratch\/)[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/, '<uuid>'],
];

/**
 * `spawn` gets each process as `{ argv, input, root, scrub, unscrub, start }`: its command line as any machine would
 * have it, its stdin and workspace, functions that take this machine's paths out of a text and put the case's back, and
 * one that really runs it.
 */
export async function intercept(testCase, spawn) {
  // A copy, so that nothing tells where the checkout is.
  const folder = folderWith();
  cpSync(testCase.folder, folder, { recursive: true, filter: (path) => !path.endsWith('/recorded') });
  const [{ runProcess }, { locateTool }] = [processes, tools];
  const located = new Map();
  const spies = [
    vi.spyOn(os, 'availableParallelism').mockReturnValue(CORES),
    vi.spyOn(tools, 'locateTool').mockImplementation((query, prefer) => {
      const tool = locateTool(query, prefer);
      located.set(tool.path, query.id);
      return tool;
    }),
    vi.spyOn(processes, 'runProcess').mockImplementation((command, supervision) => {
      // The second opinion needs no engine, so it runs for real.
      if (command.args.some((word) => word.endsWith('builtin-child.js'))) return runProcess(command, supervision);
      const root = dirname(command.env.TMPDIR);
      const places = [
        [root, '/scratch'],
        [folder, '/case'],
      ];
      const named = [...places, ...[...located].map(([path, id]) => [path, `<${id}>`])];
      const argv = [command.program, ...command.args].map((word) =>
        CHOSEN_AT_RANDOM.reduce((text, [from, to]) => text.replace(from, to), replacing(word, named)),
      );
      const scrub = (text) => replacing(text, [...places, ...toolFolders(located).map((path) => [path, '/tools'])]);
      const unscrub = (text) => text.replaceAll('/case/', `${folder}/`);
      return spawn({ argv, input: command.input, root, scrub, unscrub, start: () => runProcess(command, supervision) });
    }),
  ];
  syncBuiltinESMExports();
  const cwd = process.cwd();
  process.chdir(folder);
  if (testCase.withoutLibraries) vi.stubEnv('RSM_TOOLS_DIR', folderWith());
  for (const [name, value] of Object.entries(testCase.env ?? {})) vi.stubEnv(name, value);
  try {
    return await perform(testCase, folder);
  } finally {
    process.chdir(cwd);
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
    vi.unstubAllEnvs();
  }
}

function perform({ command, spec, args, maxStates }, folder) {
  const parser = withRunOptions(new Command())
    .option('--exclude <glob>', '', collect)
    .option('--include <glob>', '', collect)
    .allowExcessArguments()
    .exitOverride()
    .parse(args, { from: 'user' });
  const flags = parser.opts();
  const context = { output: { note() {} }, passThrough: [] };
  // A cold start has no class-data archive, which only some machines could make.
  const settings = (words) => ({ ...checkOptions(flags, words, context), cache: false, coldStart: true });
  if (command === 'graph') return graphOf(join(folder, spec), maxStates, settings(parser.args));
  if (!command.endsWith('-all')) return checkSpec(join(folder, spec), command, settings(parser.args));

  const count = /^\d+$/.test(parser.args[0]) ? Number(parser.args.shift()) : undefined;
  const { exclude, include } = flags;
  const mode = command.replace(/-all$/, '');
  // One job, so that the processes come in one order.
  return sweep(join(folder, spec), { ...settings(parser.args), mode, count, exclude, include, jobs: 1 });
}

function replacing(text, pairs) {
  return pairs.reduce((result, [from, to]) => result.replaceAll(from, to), text);
}

/** Lean and Apalache name their libraries, which are beside their bin folders. */
function toolFolders(located) {
  const folders = [...located.keys()].flatMap((path) => [dirname(path), join(path, '..', '..', 'lib')]);
  return [...folders, process.env.QUINT_HOME].filter((path) => path && dirname(path) !== '/');
}
