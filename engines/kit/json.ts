/** Reads the JSON files that engines leave behind. */
import { readFileSync } from 'node:fs';
import { parseExact } from './exact-json.js';

/** Like JSON.parse, but an integer that a double might round becomes a bigint. */
export function parseEngineJson(text: string): unknown {
  return /\d{16}/.test(text) ? parseExact(text, { lenient: true }) : JSON.parse(text);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined when the file is missing or cut short. */
export function readJson(path: string): unknown {
  try {
    return parseEngineJson(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

export function readJsonObject(path: string): object | undefined {
  const value = readJson(path);
  return isObject(value) ? value : undefined;
}

/** Whether its JSON would surely have more characters. It stops as soon as it knows, and builds no text. */
export function isLongerThan(characters: number, whole: unknown): boolean {
  let left = characters;
  const pending = [whole];
  while (pending.length > 0 && left >= 0) {
    const value = pending.pop();
    if (typeof value === 'string') left -= value.length + 2;
    else if (Array.isArray(value)) {
      left -= value.length;
      if (left >= 0) for (const item of value) pending.push(item);
    } else if (isObject(value)) {
      for (const key in value) {
        if (value[key] !== undefined) left -= key.length + 3;
        pending.push(value[key]);
      }
    }
  }
  return left < 0;
}
