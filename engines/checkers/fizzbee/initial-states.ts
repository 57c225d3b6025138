/**
 * FizzBee checks a composition and a refinement on steps alone, so it never looks at the initial states unless a step
 * leads back to them. In this variant each spec has one step, which changes nothing that the author can see.
 */
import { applyEdits, type Edit } from '../../kit/edits.js';
import { isProperty } from '../../languages/fizz/assertions.js';
import { everyStatement, isInit, spanOf, statementsIn, type SourceStatement } from '../../languages/fizz/syntax.js';
import { claimsOf, transitionsOf, type Ast } from './ast.js';
import type { Variant } from './copy.js';
import { TICK } from './state-graph.js';

const IDLE_STEP = `\natomic action rsm_Tick:\n    ${TICK} = not ${TICK}\n`;

export function joinsInitialStates(ast: Ast = {}): boolean {
  return ast.composition ? claimsOf(ast).length > transitionsOf(ast).length : ast.refinements !== undefined;
}

export function initialStatesOnly(base: Variant | undefined): Variant {
  return { rewrite: (text) => standingStill(base?.rewrite(text) ?? text), settings: { deadlock_detection: false } };
}

function standingStill(text: string): string {
  const statements = statementsIn(text);
  const isComposition = statements.some(({ keyword }) => keyword === 'compose');
  const stays = ({ keyword, tokens }: SourceStatement): boolean =>
    keyword === 'refine' || (isComposition && tokens[0]?.text !== 'transition');
  const edits: Edit[] = [
    ...statements
      .filter((each) => isProperty(each) && !stays(each))
      .map(({ start, end }) => ({ start, end, text: '' })),
    // A role may not be empty, so an action becomes a function that nothing calls.
    ...everyStatement(statements)
      .filter((each) => each.keyword === 'action' && !isInit(each))
      .map(({ tokens, name = '' }) => ({ ...spanOf(tokens), text: `atomic func rsm_${name}()` })),
  ];
  const first = statements.find(isInit)?.body[0];
  if (!first) return applyEdits(text, edits).text;
  const before = text.slice(text.lastIndexOf('\n', first.start) + 1, first.start);
  const lineBreak = before.trim() === '' ? `\n${before}` : '\n    ';
  const declaration = `${before.trim() === '' ? '' : lineBreak}${TICK} = False${lineBreak}`;
  return applyEdits(text, [...edits, { start: first.start, end: first.start, text: declaration }]).text + IDLE_STEP;
}
