/**
 * TLC runs some operators of CommunityModules as Java code, and their TLA+ does not always agree with it. So in the copy
 * each such definition gives the Java's value, or fails when it is evaluated. Where the Java is on the class path, TLC
 * never looks at these definitions.
 */
import { withEdits, type Edit } from '../../../kit/edits.js';
import { moduleOf, type Module, type TlaModel } from '../../../languages/tla/model.js';
import type { Named } from '../../../languages/tla/outline.js';
import { fieldOf } from '../../../languages/tla/syntax.js';
import { fieldsOf } from '../../../languages/tla/terms.js';

/** An expression that TLC cannot evaluate, and that rsm knows again in the error. */
export const NEEDS_JAVA = 'CHOOSE rsmNeedsJava \\in {} : TRUE';

interface Correction {
  module: string;
  operators: RegExp;
  /** How the library's definition starts, so that a user's own operator of the same name is left alone. */
  written: RegExp;
  /** One line, from the names of the definition's parameters. */
  body?: (parameters: string[]) => string;
  /** Where only some arguments need the Java: the condition on them. */
  failsIf?: (parameters: string[]) => string;
}

const PLACEHOLDER = /^(TRUE$|CHOOSE (\w+ :|\w+ \\in (\[|Int\b|\{ f\b))|\[ x \|-> 0, y \|-> 0 \]$)/;
const JAVA_ONLY = {
  CSV: /^(CSVRead|CSVRecords)$/,
  GraphViz: /^DotDiGraph$/,
  IOUtils: /^(IODeserialize|Serialize|Deserialize|IO(Env)?Exec(Template)?|IOEnv|atoi)$/,
  Json: /^(nd)?Json(Des|S)erialize$/,
  Statistics: /^ChiSquare$/,
  SVG: /^(SVGElemToString|NodeOfRingNetwork|NodesOfDirectedMultiGraph)$/,
  VectorClocks: /^CausalOrder$/,
};

const CORRECTIONS: Correction[] = [
  ...Object.entries(JAVA_ONLY).map(([module, operators]) => ({
    module,
    operators,
    written: PLACEHOLDER,
    body: () => NEEDS_JAVA,
  })),
  {
    // As written it is right, but tries exponentially many candidates.
    module: 'SequencesExt',
    operators: /^SetToSeq$/,
    written: /^CHOOSE f \\in \[1\.\.Cardinality\(S\) -> S\] : IsInjective\(f\)$/,
    body: () =>
      'LET f[T \\in SUBSET S] == IF T = {} THEN <<>> ELSE LET x == CHOOSE y \\in T : TRUE IN <<x>> \\o f[T \\ {x}] IN f[S]',
  },
  // As written these count from the start of the part, and in Java from the start of the sequence.
  ...[
    { operators: /^SelectInSubSeq$/, order: '<=' },
    { operators: /^SelectLastInSubSeq$/, order: '>=' },
  ].map(({ operators, order }) => ({
    module: 'SequencesExt',
    operators,
    written: /^Select(Last)?InSeq\(SubSeq\(/,
    body: ([sequence, from, to, test]: string[]) =>
      `LET rsmFound == {rsmAt \\in ${from}..${to} : ${test}(${sequence}[rsmAt])} IN IF rsmFound = {} THEN 0 ` +
      `ELSE CHOOSE rsmAt \\in rsmFound : \\A rsmOther \\in rsmFound : rsmAt ${order} rsmOther`,
  })),
  // As written these fold from the last element to the first. FoldSeq and AllSubSeqs are made of them.
  {
    module: 'FiniteSetsExt',
    operators: /^FoldSet$/,
    written: /^MapThenFoldSet\(/,
    body: ([op, base, set]) => foldInOrder(set, base, `${op}(rsmElement, rsmSoFar)`),
  },
  {
    module: 'Functions',
    operators: /^FoldFunction(OnSet)?$/,
    written: /^MapThenFoldSet\(/,
    body: ([op, base, fun, indices = `DOMAIN ${fun}`]) =>
      foldInOrder(indices, base, `${op}(${fun}[rsmElement], rsmSoFar)`),
  },
  {
    // As written it takes the base again for each distinct element.
    module: 'BagsExt',
    operators: /^FoldBag$/,
    written: /^MapThenFoldBag\(/,
    body: ([op, base, bag]) =>
      foldInOrder(
        `DOMAIN ${bag}`,
        base,
        `LET rsmAfter[rsmCopies \\in 0..${bag}[rsmElement]] == IF rsmCopies = 0 THEN rsmSoFar ` +
          `ELSE ${op}(rsmAfter[rsmCopies - 1], rsmElement) IN rsmAfter[${bag}[rsmElement]]`,
      ),
  },
  // As written these range over all sequences, which TLC cannot do. Their Java is newer than the installed jar.
  {
    module: 'UndirectedGraphs',
    operators: /^ConnectedComponents$/,
    written: /^LET IsCC\(/,
    body: ([graph]) => withComponents(graph, `{rsmComponentOf[{rsmNode}] : rsmNode \\in ${graph}.node}`),
  },
  {
    module: 'UndirectedGraphs',
    operators: /^AreConnectedIn$/,
    written: /^\\E p \\in Path\(/,
    body: ([from, to, graph]) =>
      withComponents(graph, `${from} \\in ${graph}.node /\\ ${to} \\in rsmComponentOf[{${from}}]`),
  },
  // The Java takes a negative number in two's complement, and the TLA+ is meant for natural numbers only.
  {
    module: 'Bitwise',
    operators: /^(And|Or|Xor)$/,
    written: /^LET exp == 2\^n /,
    failsIf: ([x, y]) => `${x} < 0 \\/ ${y} < 0`,
  },
  {
    module: 'Bitwise',
    operators: /^(Not|shiftR)$/,
    written: /^(NotR\(|IF pos = 0 )/,
    failsIf: ([x]) => `${x} < 0`,
  },
];

export function withCorrectedLibraries(model: TlaModel): TlaModel {
  const modules = model.modules.map((module) => {
    const edits = module === model.root ? [] : module.definitions.flatMap((each) => editsOf(module, each));
    return edits.length > 0 ? moduleOf({ ...module.file, text: withEdits(module.file.text, edits) }) : module;
  });
  return { ...model, modules };
}

/** Whether it is one of the library's definitions that differ from their Java, in this release or another. */
export function hasCorrection(module: Module, definition: Named): boolean {
  return editsOf(module, definition).length > 0;
}

function editsOf({ stem }: Module, { name, node }: Named): Edit[] {
  const correction = CORRECTIONS.find(({ module, operators }) => module === stem && operators.test(name));
  const written = fieldOf(node, 'definition');
  if (!written || !correction?.written.test(written.text.replace(/\s+/g, ' '))) return [];
  const parameters = fieldsOf(node, 'parameter').map(({ text }) => text.replace(/\s*\([^]*/, ''));
  const { start, end } = written;
  const { body, failsIf } = correction;
  return [
    ...(failsIf ? [{ start, end: start, text: `IF ${failsIf(parameters)} THEN (${NEEDS_JAVA}) ELSE ` }] : []),
    ...(body ? [{ start, end, text: body(parameters) }] : []),
  ];
}

/**
 * Folds a set from its first element to its last, in TLC's order. `step` joins `rsmElement` and `rsmSoFar`.
 * MapThenFoldSet applies last what it chooses first, so it is given the places in the reversed list of the elements.
 */
function foldInOrder(set = '', base = '', step = ''): string {
  return [
    'LET RsmSequences == INSTANCE Sequences',
    `rsmReversed[rsmRest \\in SUBSET (${set})] == IF rsmRest = {} THEN <<>>`,
    'ELSE LET rsmFirst == CHOOSE rsmAny \\in rsmRest : TRUE',
    'IN RsmSequences!Append(rsmReversed[rsmRest \\ {rsmFirst}], rsmFirst)',
    `rsmList == rsmReversed[${set}]`,
    `IN MapThenFoldSet(LAMBDA rsmElement, rsmSoFar : ${step}, ${base}, LAMBDA rsmAt : rsmList[rsmAt],`,
    'LAMBDA rsmPlaces : CHOOSE rsmAt \\in rsmPlaces : TRUE, DOMAIN rsmList)',
  ].join(' ');
}

/** Lets an expression use `rsmComponentOf`, which gives all the nodes that a set of nodes is connected to. */
function withComponents(graph = '', expression = ''): string {
  return [
    `LET rsmComponentOf[rsmKnown \\in SUBSET ${graph}.node] ==`,
    `LET rsmMore == {rsmTo \\in ${graph}.node \\ rsmKnown : \\E rsmFrom \\in rsmKnown : {rsmFrom, rsmTo} \\in ${graph}.edge}`,
    `IN IF rsmMore = {} THEN rsmKnown ELSE rsmComponentOf[rsmKnown \\cup rsmMore] IN ${expression}`,
  ].join(' ');
}
