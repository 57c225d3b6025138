import type { Plan } from './plan.js';

/**
 * What a spec shows of its variables' types, where its values do not tell them. That only adds to a trace, so a spec
 * that rsm's own front end cannot read has none.
 */
export async function variableTypesIn(planned: Plan): Promise<Record<string, string> | undefined> {
  return planned.fault ? undefined : planned.language.variableTypes?.(planned.task).catch(() => undefined);
}
