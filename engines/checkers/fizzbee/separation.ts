/** Decides, after a search, which copies must be searched again with the states that FizzBee merges kept apart. */
import type { Gap } from '../../evidence.js';
import type { Artefacts, SearchRun } from './artefacts.js';
import { claimsOf } from './ast.js';
import type { Copy, Doubt } from './copy.js';
import type { Joining } from './faults/rules.js';
import { searchModeOf } from './flags.js';
import { lostStepsDoubt } from './recheck.js';
import { sharedChoice } from './shared-choices.js';

export async function copiesToSeparate(searched: SearchRun, main: Copy, parts: Copy[]): Promise<Map<Copy, Joining>> {
  if (!restsOnGraph(searched)) return new Map();
  const { artefacts } = searched;
  const lost = await lostSteps(artefacts, parts);
  const joiningOf = (copy: Copy): Joining => ({
    sharesChoices: lost.has(copy),
    hasRoleSteps:
      assertsOfComposition(artefacts) && artefacts.parts.some(({ name, ast }) => name === copy.name && ast?.roles),
  });
  const all = [main, ...parts].map((copy) => [copy, joiningOf(copy)] as const);
  return new Map(
    all.filter(([copy, joining]) => copy.mayMerge.length > 0 || joining.sharesChoices || joining.hasRoleSteps),
  );
}

/** The parts whose steps FizzBee did not all join to the others', where that can have decided the result. */
export async function lostSteps(artefacts: Artefacts, copies: Copy[]): Promise<Map<Copy, Doubt>> {
  const { ast = {}, parts } = artefacts;
  const lost = new Map<Copy, Doubt>();
  // Fewer steps can hide a composition's violation, and fake a refinement's.
  const matters = ast.composition ? assertsOfComposition(artefacts) : parts.some(({ errorPath }) => errorPath);
  for (const copy of matters ? copies : []) {
    const part = parts.find(({ name }) => name === copy.name);
    const line = part?.ast && part.graph?.forks ? await sharedChoice(part.folder, part.ast) : undefined;
    if (line !== undefined) lost.set(copy, lostStepsDoubt(line, copy, ast));
  }
  return lost;
}

/** For a second search that ran out of time or memory. */
export function unfinishedSeparation(names: string[]): Gap {
  return {
    reason: 'checker-fault',
    message: `FizzBee takes states for one if they differ only in the order, the types or the arguments of ${names.join(', ')}, and the search that tells them apart did not end`,
    advice:
      'Loop over sorted(...), keep values of one type in each variable, and copy an argument to a local before the call.',
  };
}

/** The trace to a broken safety assertion is real, whatever else was merged, and a partial search proves nothing anyway. */
function restsOnGraph({ flags, run, artefacts }: SearchRun): boolean {
  const { simulated, guided, graphless } = searchModeOf(flags);
  const isRefuted = artefacts.parts.some(({ errorPath }) => {
    const last = errorPath?.at(-1);
    return [last?.Node.failedInvariants, last?.FailedInvariants].some((failed) => failed?.[0]?.length);
  });
  const hasEnded = run.stoppedBy === 'exit' && run.exitCode === 0;
  return hasEnded && !(simulated || guided || graphless || isRefuted || artefacts.compositionFailed);
}

function assertsOfComposition({ ast }: Artefacts): boolean {
  return ast?.composition !== undefined && claimsOf(ast).length > 0;
}
