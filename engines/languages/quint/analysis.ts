/** What Quint's parsing and type checking give, and its form in the cache. */
import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { ParserPhase3 } from '@informalsystems/quint/dist/src/parsing/quintParserFrontend.js';
import type { AnalysisOutput } from '@informalsystems/quint/dist/src/quintAnalyzer.js';

/** Plain data, so that it can be copied whole, with all that its parts share. */
export interface Analysis extends Pick<ParserPhase3, 'modules' | 'table' | 'sourceMap'> {
  /** What each module can name. */
  scopes: ParserPhase3['resolver']['collector']['definitionsByModule'];
  /** The names of the spec's own modules. */
  own: string[];
  inferred: AnalysisOutput;
  /** No tree has an id above this. */
  lastId: bigint;
}

/** Where the analysis of one set of files, by one Quint, is kept between runs. */
export interface AnalysisCache {
  kept: string | undefined;
  keep(packed: string): void;
}

export function packed(analysis: Analysis): string {
  return deflateRawSync(serialize(analysis), { level: 1 }).toString('base64');
}

/** Undefined for one that was cut short, or that a later Node wrote. */
export function unpacked(text: string): Analysis | undefined {
  try {
    return deserialize(inflateRawSync(Buffer.from(text, 'base64'))) as Analysis;
  } catch {
    return undefined;
  }
}
