/** Splits the output of `tlc -tool` into its framed messages. */

export const CODES = {
  general: 1000,
  badFlag: 1102,
  initialStateFailed: 2102,
  callStack: 2103,
  assumptionFalse: 2104,
  assumptionFailed: 2105,
  invariantInitially: 2107,
  propertyInitially: 2108,
  invariant: 2110,
  actionProperty: 2112,
  deadlock: 2114,
  liveness: 2116,
  noInitialState: 2118,
  traceStart: 2121,
  backToState: 2122,
  assert: 2132,
  finished: 2186,
  breadthFirst: 2187,
  simulation: 2188,
  computingInitialStates: 2189,
  checkingLiveness: 2192,
  initialStates: 2190,
  initialStatesWithRepeats: 2191,
  success: 2193,
  depth: 2194,
  counts: 2199,
  progress: 2200,
  coverageEnd: 2202,
  depthFirstCounts: 2204,
  hasLiveness: 2212,
  cannotHandleFormula: 2213,
  plainState: 2216,
  state: 2217,
  stuttering: 2218,
  version: 2262,
  lassoStart: 2264,
  depthFirst: 2271,
  postconditionFalse: 2404,
  postconditionFailed: 2405,
  actionCoverage: 2772,
  slowCoverageEnd: 2777,
  parseFailed: 3002,
  rootNotParsed: 2171,
  serverReady: 7000,
  workerJoined: 7001,
  workerDropped: 7002,
  workerTotals: 7003,
  workerLost: 7006,
  blockResent: 7007,
} as const;

export interface Message {
  code: number;
  level: 'info' | 'error' | 'warning' | 'state';
  /** Includes the text of any messages inside it. */
  text: string;
  /** The codes of the messages inside it. */
  nested: number[];
}

export interface ToolOutput {
  messages: Message[];
  /** What stood outside every frame: the parser's diagnostics. */
  unframed: string;
}

/** Severity 2 is a bug in TLC itself. */
const LEVELS: Record<string, Message['level']> = { 0: 'info', 3: 'warning', 4: 'state' };

/** A marker ends its line. One that a spec printed is inside a string, so a quote follows it. */
const MARKER = /@!@!@(?:STARTMSG (\d+):(\d+)|ENDMSG (\d+)) @!@!@\r?$\n?/gm;

export function readToolOutput(stdout: string): ToolOutput {
  const output: ToolOutput = { messages: [], unframed: '' };
  let open: Message | undefined;
  let depth = 0;
  let position = 0;
  const takeText = (end: number): void => {
    if (open) open.text += stdout.slice(position, end);
    else output.unframed += stdout.slice(position, end);
  };

  for (const marker of stdout.matchAll(MARKER)) {
    const [whole, code, severity = ''] = marker;
    takeText(marker.index);
    position = marker.index + whole.length;
    const level = LEVELS[severity] ?? 'error';
    // Only an error holds other frames: its cause, at any level. One that never closes was cut off.
    if (
      code &&
      open?.level === 'error' &&
      (level === 'error' || (level === 'info' && closes(open, stdout, position)))
    ) {
      open.nested.push(Number(code));
      depth++;
    } else if (code) {
      open = { code: Number(code), level, text: '', nested: [] };
      output.messages.push(open);
      depth = 1;
    } else if (--depth <= 0) {
      open = undefined;
    }
  }
  takeText(stdout.length);
  return output;
}

/** Whether the next marker with the frame's code ends it. */
function closes({ code }: Message, stdout: string, from: number): boolean {
  const marker = new RegExp(`@!@!@(?:(STARTMSG) ${code}:\\d+|ENDMSG ${code}) @!@!@\\r?$`, 'gm');
  marker.lastIndex = from;
  const found = marker.exec(stdout);
  return found !== null && found[1] === undefined;
}
