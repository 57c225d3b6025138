/** A further search, which asks one question of rsm's own about a model that TLC has passed. */
import type { Evidence } from '../../evidence.js';
import type { Workspace } from '../../host.js';
import { configText, namesIn } from '../../languages/tla/config.js';
import type { Additions } from '../../languages/tla/conjuncts.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { narrowedTo, withLines } from '../../languages/tla/narrow.js';
import { writeWith } from './faults/additions.js';

export interface Question {
  additions?: Additions;
  /** For the end of the root module, after its additions. */
  definitions: string[];
  /** These take the place of the model's own properties. */
  configLines: string[];
}

export type Probe = (question: Question) => Promise<Evidence>;

/** `search` is given the text of the configuration, and the model to read its run by. */
export function probeOf(
  workspace: Workspace,
  model: TlaModel,
  search: (configText: string, asked: TlaModel) => Promise<Evidence>,
): Probe {
  return ({ additions, definitions, configLines }) => {
    for (const module of model.modules) {
      writeWith(workspace, module, [...(additions?.get(module) ?? []), ...(module === model.root ? definitions : [])]);
    }
    const asked = { ...model, config: withLines(narrowedTo(model, undefined).config, configLines) };
    return search(configText(asked.config), asked);
  };
}

/** TLC also evaluates an invariant in the first states beyond a constraint, which are no part of the model. */
export function insideConstraints({ config }: TlaModel, predicate: string): string {
  return `(${[...namesIn(config, 'CONSTRAINT'), predicate].join(' /\\ ')})`;
}
