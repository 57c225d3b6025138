/** The operators that the built-in checker does not evaluate. A spec may name one, where its check cannot come to it. */

const READS_FILE = 'reads a file';
const WRITES_FILE = 'writes a file';
const FLOATS = 'computes with floating-point numbers';
const FINGERPRINTS = "depends on TLC's fingerprints";
const TRACES = "reads TLC's trace";
const ENDLESS = 'speaks of infinitely many values';

/** By module and by what they do. After each name, a digit for each parameter says how many arguments that takes. */
export const REFUSED: Record<string, Record<string, string>> = {
  TLCExt: {
    "uses TLC's registers": 'TLCGetOrDefault:00 TLCGetAndSet:0200',
    [TRACES]: 'Trace CounterExample ToTrace:0',
    [FINGERPRINTS]: 'TLCFP:0',
    "compares the wording of TLC's errors": 'AssertError:00',
    'puts off an effect': 'TLCDefer:0',
    'asks the user': 'PickSuccessor:0',
    'looks up a definition by its name': 'TLCEvalDefinition:0',
  },
  Json: {
    [READS_FILE]: 'JsonDeserialize:0 ndJsonDeserialize:0',
    [WRITES_FILE]: 'JsonSerialize:00 ndJsonSerialize:00',
  },
  Randomization: { 'picks at random': 'RandomSubset:00 RandomSetOfSubsets:000 TestRandomSetOfSubsets:000' },
  RealTime: { 'needs the real numbers': 'RTBound:0000 RTnow:0' },
  Toolbox: { [TRACES]: '_TETrace _TEPosition' },

  IOUtils: {
    [READS_FILE]: 'IODeserialize:00 Deserialize:00',
    [WRITES_FILE]: 'IOSerialize:000 Serialize:000',
    'runs a command': 'IOExec:0 IOEnvExec:00 IOExecTemplate:00 IOEnvExecTemplate:000',
    'reads the environment': 'IOEnv',
  },
  CSV: { [READS_FILE]: 'CSVRead:000 CSVRecords:0', [WRITES_FILE]: 'CSVWrite:000 CSVWriteRecord:0000' },
  SVG: { [WRITES_FILE]: 'SVGSerialize:000', [FLOATS]: 'NodeOfRingNetwork:00000 NodesOfDirectedMultiGraph:000' },
  GraphViz: { [FINGERPRINTS]: 'DotDiGraph:011' },
  ShiViz: { [TRACES]: 'Host Clock' },
  VectorClocks: { [FINGERPRINTS]: 'CausalOrder:0111' },
  Statistics: { [FLOATS]: 'ChiSquare:000' },
  DifferentialEquations: { 'needs the real numbers': 'Integrate:0000' },

  Apalache: { 'leaves a choice to a solver': 'Gen:0 Guess:0' },

  NaturalsInduction: {
    [ENDLESS]: 'NatInductiveDefHypothesis:002 NatInductiveDefConclusion:002 FiniteNatInductiveDefHypothesis:00200',
  },
  WellFoundedInduction: { [ENDLESS]: 'WFDefOn:002 OpDefinesFcn:002 WFInductiveUnique:02' },
  SequencesExtTheorems: {
    [ENDLESS]: `StrictPrefixesDetermineDef:02 StrictSuffixesDetermineDef:02 TailInductiveDefHypothesis:0002
      TailInductiveDefConclusion:0002 FrontInductiveDefHypothesis:0002 FrontInductiveDefConclusion:0002`,
  },
};

/** By name: what the operator does, and for each parameter how many arguments that takes. */
export function refusedIn(module: string): Record<string, { what: string; arities: number[] }> {
  return Object.fromEntries(
    Object.entries(REFUSED[module] ?? {}).flatMap(([what, list]) =>
      [...list.matchAll(/(\w+):?(\d*)/g)].map(([, name = '', digits = '']) => [
        name,
        { what, arities: Array.from(digits, Number) },
      ]),
    ),
  );
}
