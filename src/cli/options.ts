/** The options that several commands share. */
import { InvalidArgumentError, type Command } from 'commander';
import type { CheckOptions } from '../check/options.js';
import type { ShardPlace } from '../check/shards.js';
import type { GraphOptions } from '../conform/types.js';
import { millisecondsOf } from '../spec/duration.js';
import type { Output } from './output.js';

/** What every command is handed. */
export interface Context {
  output: Output;
  /** The whole command line. */
  words: string[];
  /** The arguments after `--`. */
  passThrough: string[];
}

export interface RunFlags {
  verbose?: boolean;
  strict?: boolean;
  deadlock?: boolean;
  profile?: boolean;
  symmetry?: string[];
  timeout?: number;
  engine?: string;
  const?: Record<string, string>;
  heap?: string;
  threads?: number;
  lib?: string[];
  audit?: string;
  report?: string[];
  watch?: boolean;
  cache?: boolean;
  secondOpinion?: boolean;
}

export type GraphFlags = RunFlags & Pick<GraphOptions, 'model' | 'maxStates'>;

export function parseDuration(text: string): number {
  const milliseconds = millisecondsOf(text);
  if (milliseconds) return milliseconds;
  throw new InvalidArgumentError('It takes a time such as 90s or 5m.');
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `It takes a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`,
    );
  };
}

export function parseShard(text: string): ShardPlace {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  if (!count) throw new InvalidArgumentError('It takes two numbers, as in 2/4.');
  return { index: Number(index), count: Number(count) };
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())];
}

function collectConstant(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ''] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It takes a name and a value, as in N=3.');
  return { ...earlier, [name]: value.trim() };
}

export function withJson(command: Command): Command {
  return command.option('--json', 'print one JSON object on stdout, and all else on stderr');
}

export function withEngineOptions(command: Command): Command {
  return withJson(command)
    .option('--timeout <time>', 'the limit for each spec, such as 90s or 5m (default: 5m)', parseDuration)
    .option('--verbose', "show the engine's raw output on stderr");
}

export function withReport(command: Command, formats = 'junit, sarif, json, markdown, itf or html'): Command {
  return command.option('--report <format=file>', `write ${formats}; repeatable`, collect);
}

/** Those that say what the model is. */
export function withModelOptions(command: Command): Command {
  return command
    .option('--const <NAME=VALUE>', 'give a constant another value; repeatable', collectConstant)
    .option('--lib <path>', 'a folder or a jar of TLA+ modules; repeatable', collect)
    .allowUnknownOption();
}

function withPlanOptions(command: Command): Command {
  return withModelOptions(command)
    .option('--engine <name>', 'the checker, where the language has several; a,b cross-checks')
    .option('--strict', 'make a bounded or vacuous PASS UNPROVEN')
    .option('--no-cache', 'neither read nor write the cache of results')
    .option('--no-second-opinion', "do not have the built-in checker repeat TLC's search")
    .option('--heap <size>', 'the memory that the search may take, such as 512m or 8g')
    .option('--threads <n>', 'the most threads that one search may use (default: every free core)', wholeNumber(1));
}

export function withRunOptions(command: Command, formats?: string): Command {
  return withPlanOptions(withReport(withEngineOptions(command), formats))
    .option('--deadlock', 'make a Quint or TLA+ state with no successor a VIOLATION')
    .option('--symmetry <set>', 'a constant set of a Quint spec whose members are interchangeable; repeatable', collect)
    .option('--watch', 'check again whatever a saved file affects')
    .option('--audit <file>', 'append the result, with the digests of its inputs, to a hash chain');
}

export function withProfile(command: Command): Command {
  return command.option('--profile', "count each variable's values, and each action's steps and new states");
}

export function withGraphOptions(command: Command): Command {
  return withModel(withPlanOptions(withEngineOptions(command))).option(
    '--max-states <n>',
    'the most states to explore (default: 100000)',
    wholeNumber(1),
  );
}

export function withModel(command: Command): Command {
  return command
    .argument('<spec>', 'the spec; its extension picks the engine')
    .argument('[args...]', "arguments for the engine, which replace the same flags in the spec's header")
    .option('--model <name>', 'the model of rsm.json to check, where the spec has several');
}

export function checkOptions(flags: RunFlags, args: string[], { output, passThrough }: Context): CheckOptions {
  const { strict, timeout, heap, lib, verbose, audit, cache, secondOpinion, engine, deadlock, profile } = flags;
  return {
    args: [...args, ...passThrough],
    engine,
    constants: flags.const,
    strict,
    deadlock,
    profile,
    symmetry: flags.symmetry,
    timeoutMs: timeout,
    heap,
    threads: flags.threads,
    libraries: lib,
    cache,
    secondOpinion,
    audit,
    onOutput: verbose ? output.raw : undefined,
    onNotice: (notice) => output.note(notice),
  };
}

export function graphOptions(
  flags: GraphFlags,
  args: string[],
  context: Context,
  tally: { states?: number },
): GraphOptions {
  const { model, maxStates } = flags;
  return {
    ...checkOptions(flags, args, context),
    model,
    maxStates,
    onProgress: ({ states }) => (tally.states = states),
  };
}
