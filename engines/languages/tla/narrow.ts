/** Models that check less than the one that was written. */
import { configText, readConfig, type Config, type Section } from './config.js';
import type { TlaModel } from './model.js';

const CHECKS: (Section | undefined)[] = ['INVARIANT', 'PROPERTY', 'POSTCONDITION', '_POSSIBLE', 'CHECK_DEADLOCK'];

/** With that one property, or with none, and searched past a deadlock. `without` names more sections to leave out. */
export function narrowedTo(model: TlaModel, only: string | undefined, without: Section[] = []): TlaModel {
  const { config } = model;
  const kept = config.entries.filter(({ section, text }) => CHECKS.includes(section) && text === only);
  const entries = config.entries.filter(({ section }) => ![...CHECKS, ...without].includes(section));
  const lines = [...kept.map(({ section = '', text }) => `${section} ${text}`), 'CHECK_DEADLOCK FALSE'];
  return { ...model, config: withLines({ ...config, entries }, lines) };
}

export function withLines(config: Config, lines: string[]): Config {
  return readConfig({ ...config.file, text: `${configText(config)}${lines.join('\n')}\n` });
}
