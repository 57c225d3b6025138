/** What a run lacks when the Java code of CommunityModules is not on its class path. */
import type { Evidence, Gap, Problem } from '../../../evidence.js';
import { locationOf } from '../../../kit/source.js';
import { namesIn } from '../../../languages/tla/config.js';
import type { Module, TlaModel } from '../../../languages/tla/model.js';
import { reach } from '../../../languages/tla/reach.js';
import { fieldOf, usedIn, type Node } from '../../../languages/tla/syntax.js';
import { NEEDS_JAVA } from './definitions.js';

const WRITING_MODULES = /^(CSV|IOUtils)$/;
/** These are TRUE in Java too, so a counterexample stands. */
const WRITERS = /^(CSVWrite|CSVWriteRecord|IOSerialize)$/;
const SLOW_MODULES = /^(SequencesExt|FiniteSetsExt)$/;
/** Their TLA+ is right, but tries exponentially many candidates. */
const SLOW = /^(SetToSeqs|ReplaceAllSubSeqs|kSubset)$/;
const ADVICE =
  'Run `rsm install tlc community-modules`: TLC 1.7.4 cannot load that code. For copies of the modules, pass their CommunityModules-deps.jar as --lib.';

/** If TLC's error arose in a definition that needs the Java. */
export function missingJavaIn(error: string, { modules }: TlaModel): Problem | undefined {
  for (const [, line, stem] of error.matchAll(/line (\d+), col \d+ to line \d+, col \d+ of module (\w+)/g)) {
    const module = modules.find((each) => each.stem === stem);
    const found = module?.definitions.find(({ node }) => failingLine(module, node) === Number(line));
    if (!found) continue;
    const message = `${found.name} of the module ${String(stem)} needs its Java code, which TLC does not have`;
    return { reason: 'unsupported', message, advice: ADVICE };
  }
  return undefined;
}

function failingLine({ file }: Module, definition: Node): number | undefined {
  const body = fieldOf(definition, 'definition');
  return body?.text.includes(NEEDS_JAVA) ? locationOf(file, body.start).line : undefined;
}

/** What to add to the evidence of a run without the Java. */
export function shortfallWithoutJava({ modules, config }: TlaModel, { gaps = [] }: Evidence): Evidence {
  const reached = (stems: RegExp, operators: RegExp): { name: string; node: Node }[] => {
    const defined = modules.filter(({ stem }) => stems.test(stem)).flatMap(({ definitions }) => definitions);
    if (defined.length === 0) return [];
    const assumed = modules.flatMap(({ assumptions }) => assumptions.flatMap(usedIn));
    const { names } = reach(modules, [...namesIn(config), ...assumed]);
    return defined.filter(({ name }) => operators.test(name) && names.has(name));
  };
  const unwritten = reached(WRITING_MODULES, WRITERS)
    .filter(({ node }) => fieldOf(node, 'definition')?.text === 'TRUE')
    .map(({ name }): Gap => ({
      reason: 'checker-fault',
      message: `${name} writes nothing without its Java code, which TLC does not have`,
      advice: ADVICE,
    }));
  const slow = gaps.some(({ reason }) => reason === 'timeout') ? reached(SLOW_MODULES, SLOW) : [];
  return { gaps: unwritten, warnings: slow.map(({ name }) => `${name} is very slow without its Java code. ${ADVICE}`) };
}
