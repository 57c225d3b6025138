/** FizzBee's JSON does not tell a set from a list, or 1 from "1" as a key. So an added assertion prints each state's types. */
import type { ItfValue } from '../../evidence.js';
import { itfBag } from '../../kit/bags.js';
import { itfRecord } from '../../kit/itf.js';
import { isObject } from '../../kit/json.js';
import { instanceInKey, withBareInstance } from '../../languages/fizz/roles.js';
import { variablesOf } from '../../languages/fizz/syntax.js';
import { itfOfJson, itfOfStarlark } from './values.js';

/** Starts the line that is printed for each state. */
export const PROBE_MARK = 'rsm types: ';

/** Starlark has no recursion, so this goes level by level. FizzBee's JSON ends at the same depth. */
const PRINT_TYPES = `def rsm_types(level, fields):
    types = {}
    roles = {}
    for depth in range(20):
        inner = []
        for path, v in level:
            t = type(v)
            if t == "role" and str(v.__id__) not in roles:
                roles[str(v.__id__)] = True
                inner.extend([("#%s/%s" % (v.__id__, k), getattr(v, k)) for k in fields if hasattr(v, k)])
            elif t in ("record", "struct"):
                inner.extend([(path + "/" + k, getattr(v, k)) for k in dir(v)])
            elif t in ("dict", "genericmap"):
                named = all([type(k) == "string" for k in v.keys()])
                types[(path, "dict" if named else "map")] = True
                inner.extend([(path + "/" + (k if named else "*"), e) for k, e in v.items()])
            elif t in ("list", "bag", "set", "genericset", "tuple"):
                types[(path, t.replace("generic", ""))] = True
                inner.extend([(path + "/" + (str(i) if t == "tuple" else "*"), e) for i, e in enumerate(v)])
        level = inner
    print("${PROBE_MARK}" + repr([[path, t] for path, t in types]))
    return True
`;

export function withProbe(text: string): string {
  const roots = variablesOf(text).map((name) => `("${name}", ${name})`);
  // A role cannot list its fields and parameters, but each is given its value with "=".
  const fields = new Set(text.match(/\b[a-z_]\w*(?=\s*(,[\w\s.,]*)?=[^=])/gi));
  const call = `rsm_types([${roots.join(', ')}], ${JSON.stringify([...fields])})`;
  return `${text}\n${PRINT_TYPES}\nalways assertion rsm_probe:\n    return ${call}\n`;
}

/** The types that were seen at each place: a variable or `#` and a role's id, then the keys that lead into it. */
export class Types {
  private readonly seen = new Set<string>();

  constructor(stdout: string) {
    for (const line of new Set(stdout.split('\n').filter((each) => each.startsWith(PROBE_MARK)))) {
      const pairs = itfOfStarlark(line.slice(PROBE_MARK.length));
      for (const pair of Array.isArray(pairs) ? pairs : []) this.seen.add(JSON.stringify(pair));
    }
  }

  get hasBags(): boolean {
    return [...this.seen].some((pair) => pair.endsWith(',"bag"]'));
  }

  /** A place that holds a list in one state and a set in another is read as a list. */
  itfOf(value: unknown, path: string): ItfValue {
    const was = (type: string): boolean => this.seen.has(JSON.stringify([path, type]));
    const inner = (each: unknown, key: string | number): ItfValue => this.itfOf(each, `${path}/${key}`);
    if (typeof value === 'string') return withBareInstance(value);
    if (Array.isArray(value)) {
      if (was('tuple') && !was('list') && !was('bag')) return { '#tup': value.map(inner) };
      const elements = value.map((each) => inner(each, '*'));
      if (was('list')) return elements;
      return was('bag') ? itfBag(elements) : was('set') ? { '#set': elements } : elements;
    }
    if (!isObject(value)) return itfOfJson(value);
    const entries = Object.entries(value);
    if (was('map')) return { '#map': entries.map(([key, each]) => [keyOf(key), inner(each, '*')]) };
    const fields = entries.map(([key, each]): [string, ItfValue] => [key, inner(each, key)]);
    return was('dict') ? { '#map': fields } : itfRecord(fields);
  }
}

function keyOf(key: string): ItfValue {
  return instanceInKey(key) ?? itfOfStarlark(key);
}
