/** FizzBee's options. Its own record of them does not tell a default from a declared value, so the YAML is read here. */
import { isMap, isNode, isPair, isScalar, parse, parseDocument, visit } from 'yaml';
import { withEdits, type Edit } from '../../kit/edits.js';
import { isObject } from '../../kit/json.js';

export const DEFAULTS = { max_actions: 100, max_concurrent_actions: 2 } as const;

export type LimitName = keyof typeof DEFAULTS;

export const LIMIT_NAMES = Object.keys(DEFAULTS) as LimitName[];

type Limits = { maxActions?: string; maxConcurrentActions?: string };

/** `state_config.json`: the options that were in force. */
export interface StateConfig {
  options?: Limits;
  actionOptions?: Record<string, Limits>;
  liveness?: string;
  continuePathOnInvariantFailures?: boolean;
}

export function limitIn(limits: Limits | undefined, name: LimitName): number {
  return Number((name === 'max_actions' ? limits?.maxActions : limits?.maxConcurrentActions) ?? 0);
}

/** FizzBee accepts each key in snake case and in camel case. */
function isKey(key: unknown, name: string): boolean {
  return key === name || key === name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function parseSettings(yaml: string | undefined): Record<string, unknown> {
  try {
    const settings: unknown = parse(yaml ?? '', { merge: true, uniqueKeys: false, logLevel: 'error' });
    return isObject(settings) ? settings : {};
  } catch {
    // FizzBee reports the error. Until it is mended, nothing counts as declared.
    return {};
  }
}

function optionsIn(settings: Record<string, unknown>): [string, unknown][] {
  return isObject(settings.options) ? Object.entries(settings.options) : [];
}

/** Zero means the default. */
export function declares(yaml: string | undefined, name: LimitName): boolean {
  return optionsIn(parseSettings(yaml)).some(([key, value]) => isKey(key, name) && Number(value) > 0);
}

/** The front matter wins over `fizz.yaml`. */
export function detectsDeadlock(frontMatter: string | undefined, yaml: string | undefined): boolean {
  const settings = [frontMatter, yaml].flatMap((text) => Object.entries(parseSettings(text)));
  return settings.find(([key]) => isKey(key, 'deadlock_detection'))?.[1] !== false;
}

/** Values for keys in snake case, with those under `options` apart. */
export interface Overrides {
  options?: Partial<Record<LimitName, number>>;
  deadlock_detection?: boolean;
  continue_path_on_invariant_failures?: boolean;
}

/** A `fizz.yaml` with these settings, whether or not it had them. Front matter still wins. */
export function withSettings(yaml: string | undefined, overrides: Overrides): string {
  const merged = (old: unknown, put: object): object => {
    const isKept = ([key]: [string, unknown]): boolean => !Object.keys(put).some((name) => isKey(key, name));
    return { ...Object.fromEntries(Object.entries(isObject(old) ? old : {}).filter(isKept)), ...put };
  };
  const settings = parseSettings(yaml);
  return JSON.stringify(merged(settings, { ...overrides, options: merged(settings.options, overrides.options ?? {}) }));
}

/** A `fizz.yaml` with each default one higher, so that no declared bound changes. */
export function widened(yaml: string | undefined): string {
  const open = LIMIT_NAMES.filter((name) => !declares(yaml, name));
  return withSettings(yaml, { options: Object.fromEntries(open.map((name) => [name, DEFAULTS[name] + 1])) });
}

/** Allows each action that has a limit of its own once more, and keeps the text's lines. */
export function withActionLimitsRaised(yaml: string): string {
  const edits: Edit[] = [];
  visit(parseDocument(yaml), {
    Pair(_, { key, value }, path) {
      const isOfAction = path.some((each) => isPair(each) && isKey(String(each.key), 'action_options'));
      if (!isOfAction || !isKey(String(key), 'max_actions') || !isScalar(value) || !value.range) return;
      const [[start, end], limit] = [value.range, Number(value.value)];
      if (limit > 0) edits.push({ start, end, text: String(limit + 1) });
    },
  });
  return withEdits(yaml, edits);
}

/**
 * Changes those of the settings that the text has, and keeps its lines. With `continue_path_on_invariant_failures`,
 * FizzBee finds a violation and still prints PASSED, so that is always turned off.
 */
export function overridden(yaml: string, overrides: Overrides = {}): string {
  const editsIn = (node: unknown, values: object): Edit[] =>
    (isMap(node) ? node.items : []).flatMap(({ key, value: old }) => {
      const value: unknown = Object.entries(values).find(([name]) => isKey(String(key), name))?.[1];
      if (isObject(value)) return editsIn(old, value);
      const [start = 0, end = 0] = (isNode(old) && old.range) || [];
      return value === undefined || start === end ? [] : { start, end, text: JSON.stringify(value) };
    });
  const values: Overrides = { ...overrides, continue_path_on_invariant_failures: false };
  return withEdits(yaml, editsIn(parseDocument(yaml).contents, values));
}
