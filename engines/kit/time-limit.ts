/** Ends work in this process that looks at no clock. */
import { createContext, Script, type Context } from 'node:vm';

/** Only a script can be given a time limit. Making its context is slow, so there is one. */
let limited: { script: Script; context: Context } | undefined;

/** Undefined if the time ran out, after which an evaluator that `work` used is unfit for more. */
export function within<T>(milliseconds: number, work: () => T): T | undefined {
  if (milliseconds < 1) return undefined;
  limited ??= { script: new Script('work()'), context: createContext() };
  try {
    return limited.script.runInContext(Object.assign(limited.context, { work }), {
      timeout: Math.floor(milliseconds),
    }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  }
}
