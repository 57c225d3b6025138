/** What Quint's parsing and type checking give, and its form in the cache. */
import { deserialize, serialize } from 'node:v8';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import type { ParserPhase3 } from '@informalsystems/quint/dist/src/parsing/quintParserFrontend.js';
import type { AnalysisOutput } from '@informalsystems/quint/dist/src/quintAnalyzer.js';

/** A higher one takes longer and saves little. At this one, an entry of the cache holds about 80 KB of a spec. */
const QUALITY = 5;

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
  return brotliCompressSync(serialize(analysis), { params: { [constants.BROTLI_PARAM_QUALITY]: QUALITY } }).toString(
    'base64',
  );
}

/** Undefined for one that was cut short, or that a later Node wrote. */
export function unpacked(text: string): Analysis | undefined {
  try {
    return deserialize(brotliDecompressSync(Buffer.from(text, 'base64'))) as Analysis;
  } catch {
    return undefined;
  }
}
