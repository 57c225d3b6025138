/** How FizzBee writes a role's instance in the JSON of a state. A graph calls it by its name alone, such as `Node#0`. */

export function isInstanceName(name: string): boolean {
  return /^[\p{L}\w]+#\d+$/u.test(name);
}

/** Any other text stays as it is. */
export function withBareInstance(value: string): string {
  const name = value.replace(/^role /, '');
  return isInstanceName(name) ? name : value;
}

/** As a key, it is written out whole. */
export function instanceInKey(key: string): string | undefined {
  return /^\{"name": "[^"]*","ref": \d+,"ref_string": "([^"]*)"/.exec(key)?.[1];
}
