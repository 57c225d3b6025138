/** What the built-in checker can be asked about a model, in place of whether its properties hold. */

/** Whether each condition, an expression in the spec's own language, is true in some reachable state. */
export interface Reach {
  kind: 'reach';
  conditions: string[];
}

export type Question = Reach;

/** What a result calls the claim that some state meets the condition. */
export function reachProperty(condition: string): string {
  return `reach ${condition}`;
}
