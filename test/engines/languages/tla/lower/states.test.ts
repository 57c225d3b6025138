/** Whole sets of states, against those that TLC dumps. `RSM_RECORD=states` makes the recordings anew. */
import { copyFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parseState } from '../../../../../engines/checkers/tlc/values.js';
import { canonical } from '../../../../../engines/kit/itf.js';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { folderWith } from '../../../../support/cli.js';
import { onRealEngine } from '../../../../support/engines.js';
import { checkOf } from './checked.js';

beforeAll(loadGrammar);

const MODELS = join(import.meta.dirname, 'models');
const statesIn = (dump) =>
  readFileSync(dump, 'utf8')
    .split(/^State \d+:\n/m)
    .slice(1)
    .map((text) => canonical(parseState(text)))
    .sort();

for (const config of readdirSync(MODELS).filter((name) => name.endsWith('.cfg'))) {
  const name = config.replace('.cfg', '');
  const spec = name.startsWith('Tokens') ? config : `${name}.tla`;
  const recording = join(MODELS, `${name}.dump`);

  test(`real engine: TLC dumps the recorded states of ${name}`, async (context) => {
    const cwd = folderWith();
    cpSync(MODELS, cwd, { recursive: true });
    const { engine } = await onRealEngine(
      context,
      ['check', spec, '--engine', 'tlc', '-workers', '1', '-dump', 'new.dump'],
      { cwd },
    );
    if (engine.version === '1.7.4') context.skip('TLC 1.7.4 has another order of values, and reads no Unicode');
    if (process.env.RSM_RECORD === 'states') copyFileSync(join(cwd, 'new.dump'), recording);
    expect(statesIn(join(cwd, 'new.dump'))).toEqual(statesIn(recording));
  });

  test(`${name} has the states that TLC finds, and the interpreter agrees`, () => {
    const check = checkOf(join(MODELS, spec));
    const { finished, fault, failure, counterexample, gaps, secondOpinion } = check.evidence();
    expect({ finished, fault, failure, counterexample, gaps }).toEqual({ finished: true, gaps: [] });
    const { table } = check.search;
    const states = Array.from({ length: table.count }, (_, number) =>
      canonical(check.system.show(table.state(number))),
    );
    expect(states.sort()).toEqual(statesIn(recording));
    expect(secondOpinion.states).toBe(table.count);
  });
}
