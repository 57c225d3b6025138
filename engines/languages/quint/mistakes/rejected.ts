/** A spec that Quint has rejected, as the explanations of its errors see it. */
import type { ParserPhase4 } from '@informalsystems/quint/dist/src/parsing/quintParserFrontend.js';
import type { SourceFile } from '../../../kit/source.js';
import type { QuintEx, QuintLibrary } from '../library.js';
import { nodesOf } from '../reach.js';
import { spanIn } from '../reparse.js';

export interface Rejected extends Pick<ParserPhase4, 'modules' | 'table' | 'sourceMap'> {
  quint: QuintLibrary;
  files: SourceFile[];
}

/** What is left out is as Quint gave it. */
export interface Explanation {
  message: string;
  advice?: string;
  /** The id of the tree to mark. */
  at?: bigint;
  /** The name to mark, within that tree. */
  word?: string;
}

const LONGEST_QUOTED = 40;

export function expressionsIn({ modules }: Pick<Rejected, 'modules'>): QuintEx[] {
  return bodiesOf(modules).flatMap((body) => nodesOf(body));
}

export function bodiesOf(modules: Rejected['modules']): QuintEx[] {
  return modules
    .flatMap(({ declarations }) => declarations)
    .flatMap((each) => {
      if (each.kind === 'instance') return each.overrides.map(([, value]) => value);
      return each.kind === 'def' ? each.expr : each.kind === 'assume' ? each.assumption : [];
    });
}

/** Its text, if that is short enough for a message. */
export function quoted({ sourceMap, files }: Rejected, { id }: QuintEx, otherwise: string): string {
  const span = spanIn(sourceMap, files, id);
  const text = span?.file.text.slice(span.start, span.end);
  return text && text.length <= LONGEST_QUOTED && !text.includes('\n') ? text : otherwise;
}
