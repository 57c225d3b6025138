import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';

const CORPUS = join(import.meta.dirname, '..', 'corpus');

/** Each case is a folder of specs with a case.json that gives the right verdict, and why. */
export const CASES = readdirSync(CORPUS, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('/case.json'))
  .sort()
  .map((path) => {
    const id = path.slice(0, -'/case.json'.length);
    return { id, folder: join(CORPUS, id), ...JSON.parse(readFileSync(join(CORPUS, path), 'utf8')) };
  });

export function expectVerdictOf(testCase, result) {
  expect(result, `${result.message}; ${testCase.why}`).toMatchObject({ verdict: testCase.expect });
  if (testCase.reason) expect(result.reason).toBe(testCase.reason);
  if (testCase.expect === 'PASS') expect(result.method === 'bounded').toBe(testCase.bounded === true);
  if (testCase.expect === 'UNPROVEN') expect(result.advice).toBeTruthy();
  if (testCase.property)
    expect(result.properties).toContainEqual(expect.objectContaining({ name: testCase.property, status: 'violated' }));
  if (testCase.vacuity) expect(result.vacuity).toMatchObject(testCase.vacuity);
  if (testCase.steps !== undefined) expect(result.trace.states).toHaveLength(testCase.steps + 1);
  if (testCase.states !== undefined) expect(result.stats.distinctStates).toBe(testCase.states);
}
