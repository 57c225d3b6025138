/** Has the interpreter take a program's first action in every way, as a test is taken. */
import { asFailure, Failure } from '../ir/failure.js';
import type { Program } from '../ir/program.js';
import { NO_LOCALS } from '../reference/interpreter.js';
import { ReferenceAuditor } from './auditor.js';

export interface Retaking {
  auditor: string;
  /** One of the kind `too-large` means that the interpreter could not tell. */
  failure?: Failure;
}

export function retaken(program: Program, fuel: number): Retaking {
  const { name: auditor, interpreter } = new ReferenceAuditor(program);
  const { unassigned } = interpreter;
  interpreter.fuel = fuel;
  try {
    Array.from(interpreter.ways(program.init.body, NO_LOCALS, { now: unassigned, next: unassigned }));
  } catch (error) {
    if (!interpreter.hasLeftOut) return { auditor, failure: asFailure(error) };
  }
  return { auditor, failure: interpreter.hasLeftOut ? new Failure('too-large', 'a pick was left out') : undefined };
}
