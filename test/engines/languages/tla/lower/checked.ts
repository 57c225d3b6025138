import { join } from 'node:path';
import { ModelCheck } from '../../../../../engines/checkers/builtin/model-check.js';
import { Refusal } from '../../../../../engines/evidence.js';
import { Sources } from '../../../../../engines/kit/sources.js';
import { lowerModel } from '../../../../../engines/languages/tla/lower/index.js';
import { loadModel } from '../../../../../engines/languages/tla/model.js';
import { judge } from '../../../../../src/verdict/judge.js';
import { folderWith } from '../../../../support/cli.js';
import { tla } from '../../../../support/tla.js';

export function checkOf(path) {
  const sources = new Sources();
  // It reaches the process that searches as JSON.
  return new ModelCheck(
    JSON.parse(JSON.stringify(lowerModel(loadModel(sources.read(path), { sources, libraries: [] }), sources))),
  );
}

/** The result for the module M, in this process. `others` has the bodies of more modules, by name. */
export function checked(body, cfg, others = {}) {
  const files = Object.fromEntries(
    Object.entries({ M: body, ...others }).map(([name, text]) => [`${name}.tla`, tla(name, text)]),
  );
  let evidence;
  try {
    evidence = checkOf(join(folderWith({ ...files, 'M.cfg': cfg }), 'M.tla')).evidence();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    evidence = { fault: error.problem };
  }
  return judge({ ...evidence, properties: [{ name: 'claim' }] }, { spec: 'M.tla', engine: null });
}
