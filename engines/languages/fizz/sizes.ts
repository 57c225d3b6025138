/** The constants that only size a model. Another value of one gives another instance, so it is no mutant. */
import type { SourceFile } from '../../kit/source.js';
import { isInInit, targetsOf, type ModelStatement } from './model.js';
import { everyStatement, statementsIn, type SourceStatement } from './syntax.js';

const NUMBER = /^\w+=-?\d+$/;
const NUMBERS = /^\w+=([[{][\d,]+[\]}]|((list|set)\()?range\([\w,+-]+\)\)?)$/;
const NOT_A_SUM = /^([<>%]|[<>=!]=|if|in|range|min|max)$/;

const wordsOf = ({ tokens }: SourceStatement): string[] => tokens.map(({ text }) => text);

/**
 * Tells a number, or a range or a list of numbers, that has a name. A number that is used only as a term of what a step
 * stores, as a fee is, bounds nothing.
 */
export function sizeTestOf(sites: ModelStatement[], files: SourceFile[]): (site: ModelStatement) => boolean {
  const isSum = (site: ModelStatement): boolean =>
    site.within.length > 0 &&
    !isInInit(site) &&
    targetsOf(site).length > 0 &&
    !wordsOf(site.statement).some((word) => NOT_A_SUM.test(word));
  const written = files.flatMap(({ text }) => everyStatement(statementsIn(text))).flatMap(wordsOf);
  const stored = sites.filter(isSum).flatMap(({ statement }) => wordsOf(statement));
  return ({ within, statement }) => {
    if (within.length > 0) return false;
    const words = wordsOf(statement);
    const usesIn = (all: string[]): number => all.filter((word) => word === words[0]).length;
    // Its definition is the one use that no step makes.
    return NUMBER.test(words.join('')) ? usesIn(written) > usesIn(stored) + 1 : NUMBERS.test(words.join(''));
  };
}
