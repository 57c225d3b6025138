/** What a step can do that is allowed, and yet is probably a mistake. TLC warns of the same. */

export const IDLE_EXCEPT = 'an EXCEPT changes nothing, as its field or index does not exist';

export function lostStep(variable: string): string {
  return `a step is lost because it changes ${variable} and also has it UNCHANGED`;
}
