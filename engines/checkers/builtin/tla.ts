/** The built-in checker for TLA+ and PlusCal. It reads the modules here, and searches in a process of its own. */
import manifest from '../../../package.json' with { type: 'json' };
import type { Checker, Job } from '../../checker.js';
import type { LoweredModel } from '../../core/front-end.js';
import { combine, type Evidence } from '../../evidence.js';
import { flagValue, hasFlag, WHOLE_NUMBER, type FlagGrammar } from '../../kit/flags.js';
import { namesIn } from '../../languages/tla/config.js';
import { lowerModel } from '../../languages/tla/lower/index.js';
import { loadModel, locatedIn } from '../../languages/tla/model.js';
import { withTranslations } from '../../languages/tla/pluscal/model.js';
import { ASSERT } from '../tlc/caveats.js';
import { grammar as tlcGrammar } from '../tlc/flags.js';
import { search } from './searcher.js';

/** It takes TLC's flags, so that one header serves both. These only tune TLC, or mean the same here. */
const SHARED_FLAGS =
  /^-(deadlock|config|modelcheck|gzip|noGenerateSpecTE(Bin)?|noTE(Bin)?|workers|fp|fpbits|fpmem|seed|aril|maxSetSize|coverage|checkpoint|lncheck)$/;

const grammar: FlagGrammar = {
  rule(name, values) {
    if (name === '--max-steps') return { takes: 'value', valid: WHOLE_NUMBER };
    const rule = tlcGrammar.rule(name, values);
    return !rule || SHARED_FLAGS.test(name)
      ? rule
      : { takes: rule.takes, refused: 'only TLC has it; use --engine tlc' };
  },
};

async function examine(job: Job, graphUpTo?: number): Promise<Evidence> {
  const model = withTranslations(loadModel(job.spec, job), job.mutant?.original);
  const lowered = lowerModel(model, job.sources);
  if (hasFlag(job.flags, '-deadlock')) lowered.specification.forbidsDeadlock = false;
  const names = (['INVARIANT', 'PROPERTY', 'POSTCONDITION'] as const).flatMap((section) =>
    namesIn(model.config, section),
  );
  const steps = flagValue(job.flags, '--max-steps');
  const evidence = await search(job, {
    model: graphUpTo === undefined ? lowered : withoutClaims(lowered),
    maxSteps: steps === undefined ? undefined : Number(steps),
    graphUpTo,
    isMutant: Boolean(job.mutant),
    assertionsName: names.length === 0 ? ASSERT : undefined,
  });
  const propertyAdvice = `Add a line such as "INVARIANT TypeOK" to ${model.config.file.path}.`;
  const properties = [...new Set(names)].map((name) => ({ name }));
  return locatedIn(model, combine({ properties, propertyAdvice, version: manifest.version }, evidence));
}

/** A graph has every state and step, whatever the properties say. */
function withoutClaims({ specification, ...rest }: LoweredModel): LoweredModel {
  const none = {
    invariants: [],
    stepProperties: [],
    temporal: [],
    fairness: [],
    postconditions: [],
    symmetry: [],
    view: [],
  };
  return { ...rest, specification: { ...specification, ...none, forbidsDeadlock: false } };
}

export const checker: Checker = {
  grammar,
  inputs(task) {
    const { modules, config } = loadModel(task.spec, task);
    return { files: [...modules, config].map(({ file }) => file.path) };
  },
  programs: () => [],
  examine,
  graph: examine,
};
