/** Reads the JSON files that engines leave behind. */
import { readFileSync } from 'node:fs';

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;
const BIG = '\0bigint';

/** Like JSON.parse, but an integer that a double might round becomes a bigint. */
export function parseExactJson(text: string): unknown {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_LONG_INTEGER, (token) =>
    token.startsWith('"') ? token : JSON.stringify({ [BIG]: token }),
  );
  return JSON.parse(marked, (_key, value: unknown) =>
    isObject(value) && typeof value[BIG] === 'string' ? BigInt(value[BIG]) : value,
  );
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when the file is missing or cut short. */
export function readJson(path: string): unknown {
  try {
    return parseExactJson(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

export function readJsonObject(path: string): object | undefined {
  const value = readJson(path);
  return isObject(value) ? value : undefined;
}
