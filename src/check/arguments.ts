/** Vets what a program passes to the library, since plain JavaScript has no types to stop a slip. */
import { inspect } from 'node:util';
import { Refusal } from '../../engines/evidence.js';
import { isObject } from '../../engines/kit/json.js';
import { clipped } from '../../engines/kit/text.js';
import type { Settings } from './options.js';

interface Kind {
  /** Follows "must be". */
  words: string;
  fits(value: unknown): boolean;
}

const LONGEST_SHOWN = 60;

const isText = (value: unknown): boolean => typeof value === 'string' && !value.includes('\0');
const ofType = (words: string, ...types: string[]): Kind => ({ words, fits: (value) => types.includes(typeof value) });

/** A string that is not empty. */
function named(words: string): Kind {
  return { words, fits: (value) => isText(value) && value !== '' };
}

const TEXTS: Kind = { words: 'a list of strings', fits: (value) => Array.isArray(value) && value.every(isText) };
const NUMBER: Kind = { words: 'a number', fits: (value) => typeof value === 'number' && !Number.isNaN(value) };

const PATH = named('a path');
export const LOGS: Kind = {
  words: 'a path, or a list of paths',
  fits: (value) => [value].flat().length > 0 && [value].flat().every((each) => PATH.fits(each)),
};
export const EXPRESSION: Kind = named('a string, such as "n > 0"');
export const DRIVER: Kind = {
  words: 'a command, or an object with the functions reset and step',
  fits: (value) =>
    isObject(value) ? typeof value.reset === 'function' && typeof value.step === 'function' : PATH.fits(value),
};
export const BASELINE: Kind = {
  words: 'a path, or such as { base: "main" }',
  fits: (value) => PATH.fits(isObject(value) ? value.base : value),
};
export const REPORTS: Kind = {
  words: 'a list of results, or of the paths of JSON reports',
  fits: (value) => Array.isArray(value) && value.length > 0 && value.every((each) => isObject(each) || PATH.fits(each)),
};
export const CONSTRAINT_SET: Kind = {
  words: 'such as { variables: [{ name: "x", type: "Int" }], constraints: ["x > 0"] }',
  fits: (value) =>
    isObject(value) &&
    TEXTS.fits(value.constraints) &&
    Array.isArray(value.variables) &&
    value.variables.every(isObject),
};

/** Each function checks the range of its own options. */
const OPTIONS: [Kind, names: string][] = [
  [named('a string'), 'engine model heap audit mode path by cwd'],
  [TEXTS, 'args symmetry libraries exclude include hidden'],
  [ofType('true or false', 'boolean'), 'strict deadlock profile cache secondOpinion writeTwin midRun'],
  [NUMBER, 'timeoutMs replyTimeoutMs threads jobs count maxStates maxSamples maxSteps maxMutants minScore sampleSeed'],
  [ofType('a whole number', 'string', 'number', 'bigint'), 'seed'],
  [ofType('a function', 'function'), 'onOutput onProgress onNotice onResult onStatus'],
  [{ words: 'an AbortSignal', fits: (value) => isObject(value) && 'aborted' in value }, 'signal'],
  [{ words: 'such as { index: 1, count: 2 }', fits: isObject }, 'shard'],
  [
    {
      words: 'an object of strings, such as { N: "3" }',
      fits: (value) =>
        isObject(value) &&
        !(value instanceof Map) &&
        Object.values(value).every((each) => isText(each) || isWhole(each)),
    },
    'constants',
  ],
];

/** Undefined if all is well. Each argument has its name, its value and what it must be. */
export function misuseIn(given: [string, unknown, Kind][], options: unknown): Refusal | undefined {
  const whole: Kind = { words: 'an object', fits: (value) => value === undefined || value === null || isObject(value) };
  const each = OPTIONS.flatMap(([kind, names]) =>
    names.split(' ').flatMap((name): typeof given => {
      const value = isObject(options) ? options[name] : undefined;
      return value === undefined || value === null ? [] : [[`the option ${name}`, value, kind]];
    }),
  );
  const all: typeof given = [...given, ['the options', options, whole], ...each];
  const [name, value, kind] = all.find(([, found, wanted]) => !wanted.fits(found)) ?? [];
  if (!kind) return undefined;
  const shown = clipped(inspect(value, { depth: 1, breakLength: Infinity }).split('\n', 1).join(), LONGEST_SHOWN);
  return new Refusal('bad-usage', `${String(name)} must be ${kind.words}, not ${shown}`);
}

/**
 * The path and the settings to run with. After a misuse, they make the job fail at once, so that its ERROR has the
 * shape of its other results.
 */
export function vetted<Options extends object>(
  [name, path]: [string, string],
  options: Options | undefined,
  ...others: [string, unknown, Kind][]
): [string, Partial<Options> & Settings] {
  const misuse = misuseIn([[name, path, PATH], ...others], options);
  if (misuse) return [PATH.fits(path) ? path : '', { misuse } as Partial<Options> & Settings];
  const set = Object.entries(options ?? {}).filter(([, value]) => value !== null);
  const settings = Object.fromEntries(set) as Partial<Options> & Settings;
  // A whole number is written alike in every language.
  if (settings.constants)
    settings.constants = Object.fromEntries(
      Object.entries<unknown>(settings.constants).map(([key, value]) => [key, String(value)]),
    );
  return [path, settings];
}

function isWhole(value: unknown): boolean {
  return Number.isSafeInteger(value) || typeof value === 'bigint';
}
