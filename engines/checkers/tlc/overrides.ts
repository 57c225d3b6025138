/**
 * Some operators of CommunityModules are written in Java, and their TLA+ is a placeholder such as TRUE. In the copy,
 * a placeholder fails when it is evaluated. Where the Java is on the class path, TLC never looks at it.
 */
import type { Evidence, Problem } from '../../evidence.js';
import { locationOf } from '../../kit/source.js';
import { namesIn } from '../../languages/tla/config.js';
import { moduleOf, type TlaModel, type Module } from '../../languages/tla/model.js';
import { reach } from '../../languages/tla/reach.js';
import { fieldOf, usedIn, type Node } from '../../languages/tla/syntax.js';

const JAVA_ONLY = new Map([
  ['CSV', /^(CSVRead|CSVRecords)$/],
  ['GraphViz', /^DotDiGraph$/],
  ['IOUtils', /^(IODeserialize|Serialize|Deserialize|IO(Env)?Exec(Template)?|IOEnv|atoi)$/],
  ['Json', /^(nd)?Json(Des|S)erialize$/],
  ['Statistics', /^ChiSquare$/],
  ['SVG', /^(SVGElemToString|NodeOfRingNetwork|NodesOfDirectedMultiGraph)$/],
]);
const PLACEHOLDER = /^(TRUE$|CHOOSE (\w+ :|\w+ \\in (\[|Int\b))|\[ x \|-> 0, y \|-> 0 \]$)/;
const FAILING = 'CHOOSE rsmNeedsJava \\in {} : TRUE';
/** These are TRUE in Java too, so no verdict changes. */
const WRITERS = /^(CSVWrite|CSVWriteRecord|IOSerialize)$/;
/** Their TLA+ is right, but tries exponentially many candidates. */
const SLOW = /^(SetToSeqs|ReplaceAllSubSeqs|CausalOrder|kSubset|SimplePath|AreConnectedIn|ConnectedComponents)$/;
const SLOW_MODULES = /^(SequencesExt|VectorClocks|FiniteSetsExt|(Undirected)?Graphs)$/;
/** The commonest of that kind gets a definition that gives the same sequence in a step for each element. */
const SET_TO_SEQ = {
  slow: 'CHOOSE f \\in [1..Cardinality(S) -> S] : IsInjective(f)',
  quick:
    'LET f[T \\in SUBSET S] == IF T = {} THEN <<>> ELSE LET x == CHOOSE y \\in T : TRUE IN <<x>> \\o f[T \\ {x}] IN f[S]',
};
const ADVICE = 'Pass CommunityModules-deps.jar, from the releases of tlaplus/CommunityModules, as --lib.';

export function withoutPlaceholders(model: TlaModel): TlaModel {
  const modules = model.modules.map((module) => {
    if (module === model.root) return module;
    let { text } = module.file;
    for (const { name, node } of module.definitions.toReversed()) {
      const body = fieldOf(node, 'definition');
      const better = body && replacementOf(module.stem, name, body.text.replace(/\s+/g, ' '));
      if (better) text = text.slice(0, body.start) + better + body.text.replace(/[^\n]/g, '') + text.slice(body.end);
    }
    return text === module.file.text ? module : moduleOf({ ...module.file, text });
  });
  return { ...model, modules };
}

function replacementOf(stem: string, name: string, body: string): string | undefined {
  if (stem === 'SequencesExt' && name === 'SetToSeq' && body === SET_TO_SEQ.slow) return SET_TO_SEQ.quick;
  return JAVA_ONLY.get(stem)?.test(name) && PLACEHOLDER.test(body) ? FAILING : undefined;
}

/** If TLC's error arose in a placeholder. */
export function missingOverride(error: string, { modules }: TlaModel): Problem | undefined {
  for (const [, line, stem] of error.matchAll(/line (\d+), col \d+ to line \d+, col \d+ of module (\w+)/g)) {
    const module = modules.find((each) => each.stem === stem);
    const found = module?.definitions.find(({ node }) => failsAt(module, node) === Number(line));
    if (!found) continue;
    const message = `${found.name} of the module ${String(stem)} exists only as Java code, which TLC does not have`;
    return { reason: 'unsupported', message, advice: ADVICE };
  }
  return undefined;
}

function failsAt({ file }: Module, definition: Node): number | undefined {
  const body = fieldOf(definition, 'definition');
  return body?.text === FAILING ? locationOf(file, body.start).line : undefined;
}

/** For a run without the Java. */
export function overrideWarnings({ modules, config }: TlaModel, { gaps = [] }: Evidence): string[] {
  const reached = (stems: RegExp, operators: RegExp): string[] => {
    const defined = modules.filter(({ stem }) => stems.test(stem)).flatMap(({ definitions }) => definitions);
    if (defined.length === 0) return [];
    const assumed = modules.flatMap(({ assumptions }) => assumptions.flatMap(usedIn));
    const { names } = reach(modules, [...namesIn(config), ...assumed]);
    return [...names].filter((name) => operators.test(name) && defined.some((each) => each.name === name));
  };
  const slow = gaps.some(({ reason }) => reason === 'timeout') ? reached(SLOW_MODULES, SLOW) : [];
  return [
    ...reached(/^(CSV|IOUtils)$/, WRITERS).map((name) => `${name} writes nothing without its Java code. ${ADVICE}`),
    ...slow.map((name) => `${name} is very slow without its Java code. ${ADVICE}`),
  ];
}
