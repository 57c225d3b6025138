/** What a tool is, whichever way it is called. */
import type { z } from 'zod';
import { numberAt } from '../../engines/kit/trace.js';
import type { Confinement } from '../spec/confinement.js';
import type { Z3Limits } from './config.js';
import type { Control } from './service.js';

export interface Call extends Control {
  confinement: Confinement;
  /** The root as it was given, and without its links. */
  rootNames: string[];
  z3: Z3Limits;
}

/** Arguments that do not fit the tool's schema. */
export class BadArguments extends Error {
  override name = 'BadArguments';
}

export interface Tool<Input extends z.ZodType = z.ZodType, Reply extends object = object> {
  name: string;
  title: string;
  description: string;
  input: Input;
  /** The fields that its replies may have. */
  output: z.ZodRawShape;
  /** Some languages' specs are code. `--data-only` refuses those, and removes a tool that always `runs-code`. */
  effect: 'reads' | 'appends' | 'runs-specs' | 'runs-code';
  run(args: z.output<Input>, call: Call): Reply | Promise<Reply>;
  /** What MCP gives unless the argument `full` is true. Undefined if the reply is short already. */
  short?(reply: Reply): object | undefined;
  /** Whether `run` gave no answer. A counterexample is one. */
  failed?(reply: Reply): boolean;
  /** For a reply that must be cut: the same, with its failures at the front. */
  failuresFirst?(reply: Reply): Reply;
  /** The reply to whatever was thrown. Each family of tools has a shape of its own for that. */
  failure(error: Error): object;
  /** It is asked whether its input is sound, so a refusal of that input is its answer. */
  judgesInput?: boolean;
}

export function tool<Input extends z.ZodType, Reply extends object>(definition: Tool<Input, Reply>): Tool {
  return definition;
}

export function putFirst<T>(items: T[], matters: (item: T) => boolean): T[] {
  return [...items.filter(matters), ...items.filter((item) => !matters(item))];
}

export const LONGEST_TRACE = 200;

/** The start and the end of a trace: the violation is at the end. */
export function shortened<T>(states: { length: number; at(index: number): T | undefined }, longest: number): T[] {
  const count = Math.max(0, states.length - longest);
  const omitted = { from: Math.floor(longest / 2), count };
  return Array.from({ length: states.length - count }, (_, place) => states.at(numberAt(place, omitted)) as T);
}
