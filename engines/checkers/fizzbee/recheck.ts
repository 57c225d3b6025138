/** Looks at a run's graph and trace for the faults that FizzBee's own verdict hides. */
import { amend, combine, type Evidence } from '../../evidence.js';
import type { Artefacts, Part } from './artefacts.js';
import { refinementOf, stepChecksOf, type Ast } from './ast.js';
import type { Copy, Doubt } from './copy.js';
import { missedLoop } from './liveness.js';
import { assumesFairChoice, checksLiveness, hasLiveness } from './properties.js';
import { splitInGraph, splitInPath, type Split } from './split-steps.js';

const CHOOSE_FIRST = 'Make every choice, and test every guard, before the action changes the state.';

/** Gives each part the fair loop that FizzBee missed in it, if any. */
export async function withMissedLoops(artefacts: Artefacts): Promise<Artefacts> {
  const parts: Part[] = [];
  for (const part of artefacts.parts) {
    const applies = part.graph?.actions && hasLiveness(part) && checksLiveness(part) && !assumesFairChoice(part);
    parts.push(applies && part.ast ? { ...part, missed: await missedLoop(part.folder, part.ast) } : part);
  }
  return { ...artefacts, parts };
}

export async function doubtsAbout(part: Part, copy: Copy, { counterexample, finished }: Evidence): Promise<Doubt[]> {
  const { ast, graph, errorPath, missed } = part;
  const doubts = [...copy.doubts];
  if (missed && !missed.certain) {
    doubts.push({
      reason: 'checker-fault',
      assertion: missed.assertion,
      message: `FizzBee overlooked a loop that breaks ${missed.assertion}, and its graph does not show whether the loop is fair to each instance`,
      advice: 'Drop symmetry, make the actions of the loop atomic, and keep fair choices in actions.',
    });
  }
  if (!ast || stepChecksOf(ast).length === 0) return doubts;
  let split: Split | undefined;
  if (errorPath && counterexample && /^(transition|refinement)-/.test(counterexample.reason)) {
    const splits = counterexample.violated.map((name) => splitInPath(errorPath, ast, name));
    if (splits.every(Boolean)) return [...doubts, ...splits.flatMap((each) => (each ? splitDoubt(each, copy) : []))];
  } else if (finished && graph?.forks) split = await splitInGraph(part.folder, ast);
  return split ? [...doubts, splitDoubt(split, copy)] : doubts;
}

/** For a part whose graph shows that FizzBee lost some of its steps as it joined it to the others. */
export function lostStepsDoubt(line: number, copy: Copy, whole: Ast): Doubt {
  const location = copy.at(line);
  return {
    reason: 'checker-fault',
    assertion: refinementOf(whole) ?? 'the composition',
    message: `FizzBee leaves out steps of ${copy.name}.fizz that come from different states to the choice on line ${location.line}`,
    advice: CHOOSE_FIRST,
    location,
  };
}

function splitDoubt({ assertion, line }: Split, copy: Copy): Doubt {
  const location = copy.at(line);
  return {
    reason: 'checker-fault',
    assertion,
    message: `FizzBee checks "${assertion}" on the halves of a step, before and after the choice on line ${location.line}, and not on the whole`,
    advice: CHOOSE_FIRST,
    location,
  };
}

/** A failure that a fault may have caused is no counterexample. */
export function doubted(evidence: Evidence, doubts: Doubt[]): Evidence {
  if (doubts.length === 0) return evidence;
  const violated = evidence.counterexample?.violated ?? [];
  const faked =
    doubts.some(({ assertion }) => !assertion) ||
    (violated.length > 0 && violated.every((name) => doubts.some(({ assertion }) => assertion === name)));
  const gaps = doubts.map(({ reason, message, advice, location }) => ({ reason, message, advice, location }));
  return combine(faked ? withdrawn(evidence, 'the fault') : evidence, { gaps });
}

export function withdrawn(evidence: Evidence, cause: string): Evidence {
  if (!evidence.counterexample) return evidence;
  const { violated, message } = evidence.counterexample;
  const warning = `FizzBee reported a failure that ${cause} may have caused (${[...violated, message].join(': ')})`;
  return amend(evidence, { counterexample: undefined, warnings: [warning] });
}
