/** Takes properties out of a spec's text. Lines keep their numbers. */
import { withEdits } from '../../kit/edits.js';
import { statementsIn, type Span, type SourceStatement } from './syntax.js';

export function isProperty({ keyword = '' }: SourceStatement): boolean {
  return /^(assertion|invariants|refine)$/.test(keyword);
}

/** As a result gives it. An `invariants:` block has no name, and its entries can use nothing but the state. */
export function nameOf({ keyword, name, body }: SourceStatement): string | undefined {
  if (keyword !== 'refine') return name;
  const specs = body.flatMap(({ tokens }) => tokens[0]?.text ?? []);
  return `refines ${specs.filter((spec) => spec !== '_').join(', ')}`;
}

/** `name` is as a result gives it. With none, no property is left. */
export function withOnlyProperty(text: string, name?: string): string {
  // An entry of an `invariants:` block goes by its expression.
  const isWanted = ({ start, end }: Span): boolean =>
    text.slice(start, end).replace(/^((always|eventually)\b\s*)*|\s/g, '') === name?.replace(/\s/g, '');
  const unwanted = (property: SourceStatement): Span[] => {
    const { keyword, body } = property;
    if (keyword === 'invariants' && body.some(isWanted)) return body.filter((entry) => !isWanted(entry));
    const stays = name !== undefined && (keyword === 'refine' ? name.startsWith('refines ') : property.name === name);
    return stays ? [] : [property];
  };
  const spans = statementsIn(text).filter(isProperty).flatMap(unwanted);
  return withEdits(
    text,
    spans.map(({ start, end }) => ({ start, end, text: '' })),
  );
}
