/** What a tool is, whichever way it is called. */
import type { z } from 'zod';
import type { Confinement } from '../spec/confinement.js';
import type { Z3Limits } from './config.js';

export interface Call {
  confinement: Confinement;
  z3: Z3Limits;
  signal: AbortSignal;
  /** Tells the caller how far the work has come. */
  progress: (message: string) => void;
}

/** Arguments that do not fit the tool's schema. */
export class BadArguments extends Error {
  override name = 'BadArguments';
}

export interface Tool<Input extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  input: Input;
  /** It runs source from the caller, so `--data-only` removes it. */
  runsCode?: boolean;
  run(args: z.output<Input>, call: Call): object | Promise<object>;
  /** The reply to whatever was thrown. Each family of tools has a shape of its own for that. */
  failure(error: Error): object;
}

export function tool<Input extends z.ZodType>(definition: Tool<Input>): Tool {
  return definition;
}

export const LONGEST_TRACE = 200;

/** The start and the end of a trace: the violation is at the end. */
export function shortened<T>(states: T[], longest: number): T[] {
  return states.length <= longest
    ? states
    : [...states.slice(0, Math.floor(longest / 2)), ...states.slice(-Math.ceil(longest / 2))];
}
