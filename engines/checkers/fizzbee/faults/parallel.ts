/** When a block or a function ends inside `parallel`, FizzBee drops the statements that have not run yet. A loop's end is safe. */
import type { Edit } from '../../../kit/edits.js';
import { sitesIn, type Site } from '../statements.js';
import type { ParsedText } from './parsed-text.js';
import type { Program } from './program.js';
import type { Rule } from './rule.js';

const ONCE = ' for rsm_once in [0]';

/** The lines as one statement, for a place with this flow. */
export function atomically(lines: string[], flow: string | undefined): string[] {
  return [`atomic${flow === 'FLOW_PARALLEL' ? ONCE : ''}:`, ...lines.map((line) => `    ${line}`)];
}

export const blockInParallel: Rule = (program, text) => {
  const edits = program.routines
    .flatMap(({ definition = {} }) => sitesIn(definition))
    .filter(({ flow, isAlone }) => flow === 'FLOW_PARALLEL' && !isAlone)
    .flatMap((site) => asLoop(site, program, text));
  return edits.length > 0 ? [{ edits }] : [];
};

function asLoop({ statement, flow }: Site, program: Program, text: ParsedText): Edit[] {
  const { block, callStmt } = statement;
  if (callStmt && program.routines.some(({ name, definition }) => definition && name === callStmt.name)) {
    const { start, end } = text.spanOf(callStmt);
    return [text.replacing(start, end, atomically([text.whole.slice(start, end)], flow))];
  }
  const start = text.startOf(statement);
  const header = block && /^(`[^`]*`\s*)?(atomic|serial)(?=\s*:)/.exec(text.whole.slice(start))?.[0];
  return header ? [{ start: start + header.length, end: start + header.length, text: ONCE }] : [];
}
