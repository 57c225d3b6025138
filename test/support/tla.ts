/** Small TLA+ models, written in a test. */
import { readConfig } from '../../engines/languages/tla/config.js';
import { moduleOf } from '../../engines/languages/tla/model.js';
import { folderWith } from './cli.js';
import { onRealEngine } from './engines.js';

export const tla = (name, body) => `---- MODULE ${name} ----\n${body}\n====\n`;

/** `bodies` has the text of each module between its first and last lines, by name. The first is the root. */
export function tlaModel(bodies, cfg) {
  const modules = Object.entries(bodies).map(([name, body]) =>
    moduleOf({ path: `${name}.tla`, text: tla(name, body) }),
  );
  const refused = modules.find(({ tree }) => !tree);
  if (refused) throw new Error(`the grammar refuses ${refused.file.text}`);
  return { root: modules[0], modules, config: readConfig({ path: 'M.cfg', text: cfg }) };
}

/** Checks the module M on the real TLC, or skips the test. */
export function checkOnTlc(context, bodies, cfg, { args = [], env = {} } = {}) {
  const files = Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`${name}.tla`, tla(name, body)]));
  return onRealEngine(context, ['check', 'M.tla', ...args], { cwd: folderWith({ ...files, 'M.cfg': cfg }), env });
}
