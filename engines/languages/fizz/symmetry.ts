/** The symmetry domains that a spec declares, as in `IDS = symmetry.nominal(name="id", limit=3)`. */
import { withEdits } from '../../kit/edits.js';
import { spanOf, statementsIn, type Span, type Token } from './syntax.js';

export interface Domain {
  variable: string;
  kind: string;
  /** What the names of its values start with. Undefined if that is computed. */
  prefix: string | undefined;
  /** All its values exist from the start, so it is a plain set of constants. */
  isMaterialized: boolean;
  /** A value is the text of the argument, unless that only adds and multiplies numbers and constants. */
  limits: (Span & { name: string; value: number | string })[];
}

const PARAMETERS: Partial<Record<string, string[]>> = {
  nominal: ['name', 'limit', 'materialize'],
  ordinal: ['name', 'limit', 'reflection', 'materialize'],
  interval: ['name', 'divergence', 'limit', 'start', 'reflection', 'materialize'],
  rotational: ['name', 'limit', 'materialize', 'reflection'],
};

export function domainsIn(source: string): Domain[] {
  const constants = new Map<string, number>();
  const productOf = (term: string): number =>
    term.split('*').reduce((product, factor) => product * (constants.get(factor) ?? Number(factor || NaN)), 1);
  const sumOf = (tokens: Token[]): number => {
    const terms = tokens
      .map(({ text }) => text)
      .join('')
      .replaceAll('-', '+-1*')
      .split('+');
    return terms.reduce((sum, term) => sum + productOf(term), 0);
  };

  return statementsIn(source).flatMap(({ tokens }) => {
    const [variable = '', equals] = tokens.map(({ text }) => text);
    if (equals !== '=') return [];
    constants.set(variable, sumOf(tokens.slice(2)));
    return tokens.flatMap(({ text }, index) => {
      const kind = tokens[index + 2]?.text ?? '';
      const parameters = text === 'symmetry' ? PARAMETERS[kind] : undefined;
      if (!parameters) return [];
      const args = argumentsIn(tokens.slice(index + 3), parameters);
      const limits = ['limit', 'divergence'].flatMap((name) => {
        const written = args.get(name);
        if (!written || written[0]?.text === 'None') return [];
        const [{ start, end }, sum] = [spanOf(written), sumOf(written)];
        return { name, start, end, value: Number.isNaN(sum) ? source.slice(start, end) : sum };
      });
      const [name, ...computed] = args.get('name') ?? [];
      const prefix = computed.length === 0 ? /^["'](.+)["']$/.exec(name?.text ?? '')?.[1] : undefined;
      return { variable, kind, prefix, limits, isMaterialized: args.get('materialize')?.[0]?.text === 'True' };
    });
  });
}

/** The size of a ring, or of a materialized domain, is part of what the spec means, and stays. */
export function withRoomierDomains(source: string): string {
  const limits = domainsIn(source).flatMap((each) =>
    each.isMaterialized || each.kind === 'rotational' ? [] : each.limits,
  );
  const edits = limits.map(({ end }) => ({ start: end, end, text: ' + 1' }));
  return withEdits(source, edits);
}

/** `tokens` start with a call's opening bracket. */
function argumentsIn([bracket, ...tokens]: Token[], parameters: string[]): Map<string, Token[]> {
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    if (!bracket || token.depth <= bracket.depth) break;
    if (token.text === ',' && token.depth === bracket.depth + 1) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return new Map(
    groups
      .filter(({ length }) => length > 0)
      .map((group, index) =>
        group[1]?.text === '=' ? [group[0]?.text ?? '', group.slice(2)] : [parameters[index] ?? '', group],
      ),
  );
}
