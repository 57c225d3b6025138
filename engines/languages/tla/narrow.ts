/** Models that check less than the one that was written. */
import { DEADLOCK_FREE } from '../../kit/deadlock.js';
import { assertsIn } from './caveats.js';
import { configText, readConfig, type Config, type Section } from './config.js';
import { endOf, moduleOf, type TlaModel } from './model.js';
import { extended } from './terms.js';

const CHECKS: (Section | undefined)[] = ['INVARIANT', 'PROPERTY', 'POSTCONDITION', '_POSSIBLE', 'CHECK_DEADLOCK'];

/** With that one property, or with none, and searched past a deadlock unless that is the one. `without` names more sections to leave out. */
export function narrowedTo(model: TlaModel, only: string | undefined, without: Section[] = []): TlaModel {
  const { config } = model;
  const kept = config.entries.filter(({ section, text }) => CHECKS.includes(section) && text === only);
  const entries = config.entries.filter(({ section }) => ![...CHECKS, ...without].includes(section));
  const lines = [
    ...kept.map(({ section = '', text }) => `${section} ${text}`),
    `CHECK_DEADLOCK ${only === DEADLOCK_FREE ? 'TRUE' : 'FALSE'}`,
  ];
  return { ...model, config: withLines({ ...config, entries }, lines) };
}

/** A failed Assert would end the search. */
export function withoutAsserts(model: TlaModel): TlaModel {
  const isInScope = extended(model.modules, model.root).some(({ imports }) => imports.includes('TLC'));
  if (!isInScope || assertsIn(model).length === 0) return model;
  return withDefinition(model, 'RsmNoAssert(rsmCondition, rsmMessage) == TRUE ', 'CONSTANT Assert <- RsmNoAssert');
}

/** With that text at the end of the root module, and that line in the configuration. */
export function withDefinition({ root, modules, config }: TlaModel, definition: string, line: string): TlaModel {
  const [{ text }, end] = [root.file, endOf(root)];
  const changed = { ...root, ...moduleOf({ ...root.file, text: text.slice(0, end) + definition + text.slice(end) }) };
  return { root: changed, modules: modules.with(0, changed), config: withLines(config, [line]) };
}

export function withLines(config: Config, lines: string[]): Config {
  return readConfig({ ...config.file, text: `${configText(config)}${lines.join('\n')}\n` });
}
