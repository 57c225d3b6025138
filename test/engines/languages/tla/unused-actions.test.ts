import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { Sources } from '../../../../engines/kit/sources.js';
import { unusedActionSigns } from '../../../../engines/languages/tla/caveats.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { loadModel } from '../../../../engines/languages/tla/model.js';
import { folderWith } from '../../../support/cli.js';
import { tla } from '../../../support/tla.js';

beforeAll(loadGrammar);

const BASE = String.raw`VARIABLES x, y
Move(to) == x' = to /\ UNCHANGED y
Send == Move(1)
Tick(i) == y' = i /\ UNCHANGED x
Next == Send \/ \E i \in 1..2 : Tick(i)`;
const CRASH = String.raw`Crash == x' = 0 /\ y' = 0`;

function unusedIn(files) {
  const folder = folderWith({ 'M.cfg': 'NEXT Next', ...files });
  const sources = new Sources();
  const model = loadModel(sources.read(join(folder, 'M.tla')), { sources, libraries: [] });
  return unusedActionSigns(model, sources).map((sign) => sign.split(' ')[2]);
}

test.for([
  [CRASH, ['Crash']],
  ['Crash(i) == Move(i)', ['Crash']],
  [`${CRASH}\nFaults == Crash \\/ Move(2)`, ['Faults']],
  [`${CRASH}\nFaulty == Send \\/ Crash`, []],
  [`${CRASH}\nFaulty == Next \\/ Crash`, []],
  [`${CRASH}\nOtherNext == Crash`, []],
  [`${CRASH}\nOtherSpec == [][Crash]_x`, []],
  ["Grows == x' >= x /\\ y' >= y", []],
  ["Helper(i) == x' = i", []],
  ['Idle == UNCHANGED <<x, y>>', []],
])('beside the steps, %s leaves out %j', ([text, expected]) => {
  expect(unusedIn({ 'M.tla': tla('M', `${BASE}\n${text}`) })).toEqual(expected);
});

test.for([
  [{}, ['Crash']],
  [{ 'Other.cfg': 'NEXT Crash' }, []],
  [{ 'Other.tla': tla('Other', 'EXTENDS Base\nFaulty == Next \\/ Crash') }, []],
  [{ 'Other.tla': tla('Other', '\\* Crash') }, ['Crash']],
  [{ 'Other.tla': tla('Other', `VARIABLES x, y\n${CRASH}\nNext == Crash`) }, ['Crash']],
])('an action of an extended module, with the neighbours %j: %j', ([neighbours, expected]) => {
  const files = { 'M.tla': tla('M', 'EXTENDS Base'), 'Base.tla': tla('Base', `${BASE}\n${CRASH}`) };
  expect(unusedIn({ ...files, ...neighbours })).toEqual(expected);
});
