/** Writes the statements that compute a term's value. An action's value says whether it allows the step at hand. */
import { fail, Unsupported } from '../ir/failure.js';
import { PARTIAL_PRIMITIVES } from '../ir/primitives.js';
import { CLOSED, FAILS, isConstant, READS_STATE, type Term, type TermOf } from '../ir/program.js';
import type { Literal } from '../ir/specification.js';
import { integer } from '../values/integers.js';
import { keyPosition } from '../values/functions.js';
import { equalUntyped, ordered, wrongSort } from '../values/untyped.js';
import { asConstant, built, placeOf, setOf, subsetOf } from '../values/sets.js';
import { ATOM, Compound, MAP, RECORD, SET, STRING, type Value } from '../values/value.js';
import { extended, type Emitter, type Scope } from './emitter.js';
import { withHoisted } from './hoisting.js';
import { inputsOf, isCostly, localInputsOf, writeMemoized } from './memo.js';
import { enterLet } from './locals.js';
import { VARIADIC, type InlinePrimitive } from './primitives.js';
import { isString, shortCut } from './short-cuts.js';

const NO_LOCALS: Scope = new Map();
/** A larger set of literals is made at once, and not by code with a name for each member. */
const LARGEST_SPELLED_OUT = 256;
const CONSTRUCTORS = new Set(['tuple', 'record', 'mapping', 'variant', 'set', 'list']);

export function writeValue(emitter: Emitter, term: Term, scope: Scope): string {
  const { script, runtime } = emitter;
  const hoisted = scope.get(term);
  if (hoisted) return hoisted();
  if (!isConstant(term) || term.kind === 'literal' || term.kind === 'lambda') return compute(emitter, term, scope);
  if (term.kind === 'call' && term.args.length === 0) {
    const { body } = emitter.program.definitions[term.definition]!;
    if (body.kind !== 'lambda') return writeValue(emitter, body, NO_LOCALS);
  }

  const evaluate = script.shared(term, () => {
    const keep = (): string =>
      `${script.constant(asConstant)}(${script.constant(runtime.store)}, ${compute(emitter, term, NO_LOCALS)})`;
    // A constant of the script costs nothing to read, but only what is quick and cannot fail is made before its use.
    if (isSpelledOut(emitter, term)) return `${script.arrow([], keep)}()`;
    const value = script.staticVariable();
    return `(() => ${value} ??= ${script.arrow([], keep)}())`;
  });
  return isSpelledOut(emitter, term) ? evaluate : script.computed(`${evaluate}()`);
}

/** The value of a term that must be true or false. */
export function writeTruth(emitter: Emitter, term: Term, scope: Scope): string {
  const { script, program, runtime } = emitter;
  const value = writeValue(emitter, term, scope);
  if (program.isUntyped && !isSurelyBoolean(term))
    script.write(
      `if (typeof ${value} !== 'boolean') ${script.constant(wrongSort)}(${script.constant(runtime.store)}, ${value}, 'a Boolean', ${term.site});`,
    );
  return value;
}

function isSurelyBoolean(term: Term): boolean {
  if (term.kind === 'primitive') return /^(not|equal|less|atMost|greater|atLeast|contains|subset)$/.test(term.name);
  return term.kind === 'binder'
    ? /^(exists|forall)$/.test(term.binder)
    : /^(and|or|implies|assign|enabled)$/.test(term.kind);
}

function isSpelledOut(emitter: Emitter, term: Term): boolean {
  if (term.traits & FAILS) return false;
  if (term.kind !== 'primitive') return term.kind === 'literal';
  return CONSTRUCTORS.has(term.name) && term.args.every((arg) => isSpelledOut(emitter, arg));
}

function compute(emitter: Emitter, term: Term, scope: Scope): string {
  const { script } = emitter;
  const value = (part: Term): string => writeValue(emitter, part, scope);
  const truth = (part: Term): string => writeTruth(emitter, part, scope);
  const runtime = script.constant(emitter.runtime);
  switch (term.kind) {
    case 'literal':
      return script.constant(literalValue(emitter, term.value));
    case 'variable':
      return readVariable(emitter, term.index, term.primed, term.site);
    case 'local':
      return scope.get(term.symbol)!();
    case 'call':
      return script.computed(`${functionOf(emitter, term.definition)}(${term.args.map(value).join(', ')})`);
    case 'lambda': {
      const names = term.params.map(() => script.fresh());
      return script.computed(
        script.arrow(names, () => writeValue(emitter, term.body, extended(scope, term.params, names))),
      );
    }
    case 'apply': {
      const { operator, args } = term;
      if (operator.kind !== 'lambda') return script.computed(`${value(operator)}(${args.map(value).join(', ')})`);
      return writeValue(emitter, operator.body, extended(scope, operator.params, args.map(value)));
    }
    case 'let':
      return writeValue(emitter, term.body, enterLet(emitter, term, scope));
    case 'action':
      return value(term.body);
    case 'primitive':
      return primitive(emitter, term, scope);
    case 'if': {
      const result = script.variable();
      script.block(`if (${truth(term.condition)})`, () => script.write(`${result} = ${value(term.whenTrue)};`));
      script.block('else', () => script.write(`${result} = ${value(term.whenFalse)};`));
      return result;
    }
    case 'implies': {
      const [result, watch] = [script.variable('true'), emitter.premises.get(term)];
      script.block(`if (${truth(term.premise)})`, () => {
        if (watch) script.write(`${script.constant(watch)}.met = true;`);
        script.write(`${result} = ${truth(term.conclusion)};`);
      });
      return result;
    }
    case 'and':
    case 'or':
      return junction(emitter, term, scope);
    case 'binder': {
      const collects = emitter.program.isUntyped && /^(image|filter|tabulate)$/.test(term.binder);
      const symbols = collects && localInputsOf(term, scope);
      if (!symbols) return binder(emitter, term, scope);
      const inputs = symbols.map((symbol) => scope.get(symbol)!());
      return writeMemoized(emitter, inputs, () => binder(emitter, term, extended(scope, symbols, inputs)));
    }
    case 'assign': {
      const assigned = value(term.value);
      return script.computed(fits(emitter, term, readVariable(emitter, term.variable, true, term.site), assigned));
    }
    case 'changes':
      return script.computed(
        `${runtime}.differsAfter(${value(term.before)}, ${script.arrow([], () => value(term.after))})`,
      );
    case 'enabled':
      return script.computed(
        `${runtime}.${term.primed ? 'allowsNext' : 'allows'}(${emitter.action(term.action, scope)})`,
      );
    case 'composition':
      return script.computed(
        `${runtime}.compose(${emitter.action(term.first, scope)}, ${emitter.action(term.second, scope)}, () => true)`,
      );
    case 'sequence':
    case 'repeat':
      throw new Unsupported('a sequence of steps in this place', term.site);
    case 'always':
    case 'eventually':
    case 'fair':
      throw new Unsupported('a temporal formula in this place', term.site);
  }
}

export function literalValue({ runtime }: Pick<Emitter, 'runtime'>, literal: Literal): Value {
  if (typeof literal === 'object')
    return 'atom' in literal ? runtime.store.text(literal.atom, ATOM) : integer(BigInt(literal.integer));
  return typeof literal === 'string' ? runtime.store.text(literal) : literal;
}

function readVariable({ script, runtime }: Emitter, index: number, primed: boolean, site: number): string {
  const values = script.constant(primed ? runtime.next : runtime.now);
  return script.computed(`${values}[${index}] ?? ${script.constant(runtime)}.unset(${index}, ${site})`);
}

function functionOf(emitter: Emitter, number: number): string {
  const { params, body } = emitter.program.definitions[number]!;
  return sharedFunction(emitter, `value ${number}`, params, body, writeValue);
}

/** A function of the parameters and the variables, which does not work out again what it has just worked out. */
function sharedFunction(
  emitter: Emitter,
  key: unknown,
  params: number[],
  body: Term,
  write: typeof writeValue,
): string {
  const { script, program } = emitter;
  return script.shared(key, () => {
    const names = params.map(() => script.fresh());
    const variables = inputsOf(emitter, body);
    const result = (): string => write(emitter, body, extended(NO_LOCALS, params, names));
    const repeats = variables.length < program.variables.length && isCostly(program, body);
    const evaluate = script.arrow(
      names,
      repeats ? () => writeMemoized(emitter, [...names, ...variables], result) : result,
    );
    if (params.length > 0) return evaluate;
    const [value, ...seen] = [null, ...variables].map(() => script.staticVariable('null'));
    const isStale = [`${value!} === null`, ...variables.map((variable, at) => `${seen[at]!} !== ${variable}`)].join(
      ' || ',
    );
    const refresh = variables.map((variable, at) => `${seen[at]!} = ${variable};`).join(' ');
    return `((evaluate) => () => {\nif (${isStale}) { ${value!} = evaluate(); ${refresh} }\nreturn ${value!};\n})(${evaluate})`;
  });
}

/** A conjunct of an invariant mostly reads fewer variables than the whole, and so repeats more often. */
export function writeCondition(emitter: Emitter, term: Term, scope: Scope): string {
  const isWorthIt =
    term.outermost === CLOSED && term.kind !== 'call' && term.traits & READS_STATE && isCostly(emitter.program, term);
  return isWorthIt
    ? emitter.script.computed(`${sharedFunction(emitter, term, [], term, writeTruth)}()`)
    : writeTruth(emitter, term, scope);
}

function junction(emitter: Emitter, term: TermOf<'and' | 'or'>, scope: Scope): string {
  const { script } = emitter;
  const decisive = term.kind === 'or';
  const [result, label] = [script.variable(String(!decisive)), script.fresh()];
  const leave = term.kind === 'or' && term.thorough && term.traits & FAILS ? '' : `break ${label};`;
  script.block(`${label}:`, () => {
    for (const part of term.parts) {
      script.write(
        `if (${decisive ? '' : '!'}${writeCondition(emitter, part, scope)}) { ${result} = ${decisive}; ${leave} }`,
      );
    }
  });
  return result;
}

function binder(emitter: Emitter, term: TermOf<'binder'>, scope: Scope): string {
  const { script } = emitter;
  const given = writeValue(emitter, term.set, scope);
  // Where the loop may end early, whether it meets a failure must not depend on the order of codes.
  const isOrdered =
    term.binder === 'choose' || (!term.thorough && term.body.traits & FAILS && /^(exists|forall)$/.test(term.binder));
  const set = isOrdered
    ? given
    : script.computed(`${given}.kind === ${SET} ? ${given} : ${script.constant(built)}(${given})`);
  const items = script.computed(
    isOrdered
      ? `${set}.sorted ?? ${script.constant(ordered)}(${script.constant(emitter.runtime.store)}, ${set})`
      : `${set}.items`,
  );
  const writeBody = term.binder === 'image' || term.binder === 'tabulate' ? writeValue : writeTruth;
  const inner = withHoisted(emitter, term, scope);
  const loop = (statement: (value: string, member: string) => string): void => {
    const index = script.fresh();
    script.block(`for (let ${index} = 0; ${index} < ${items}.length; ${index}++)`, () => {
      const member = script.computed(`${items}[${index}]`);
      script.write(statement(writeBody(emitter, term.body, extended(inner, [term.symbol], [member])), member));
    });
  };

  if (term.binder === 'exists' || term.binder === 'forall') {
    const decisive = term.binder === 'exists';
    const result = script.variable(String(!decisive));
    // Going on once the answer is known shows only if the body can fail.
    const leave = term.thorough && term.body.traits & FAILS ? '' : 'break;';
    loop((value) => `if (${decisive ? '' : '!'}${value}) { ${result} = ${decisive}; ${leave} }`);
    return result;
  }
  if (term.binder === 'choose') {
    const chosen = script.variable();
    loop((value, member) => `if (${value}) { ${chosen} = ${member}; break; }`);
    return script.computed(
      `${chosen} ?? ${script.constant(fail)}('no member of the set meets the condition of the choice', ${term.site})`,
    );
  }
  const collected = script.computed('[]');
  loop((value, member) =>
    term.binder === 'filter' ? `if (${value}) ${collected}.push(${member});` : `${collected}.push(${value});`,
  );
  return script.computed(
    {
      filter: `${script.constant(subsetOf)}(${set}, ${collected})`,
      image: `${script.constant(emitter.primitives.set)}(${collected})`,
      tabulate: `new ${script.constant(Compound)}(${MAP}, ${set}, ${collected})`,
    }[term.binder],
  );
}

/** Whether a variable's next value is the one that is assigned, or a member of it. */
export function fits(emitter: Emitter, { isMember, site }: TermOf<'assign'>, next: string, assigned: string): string {
  return isMember
    ? `${emitter.script.constant(emitter.primitives.contains)}(${assigned}, ${next})`
    : equality(emitter, next, assigned, site);
}

/** Written out in place, so that the engine learns what kind of value each comparison sees. */
function equality({ script, runtime, program }: Emitter, a: string, b: string, site: number, right?: Term): string {
  const store = script.constant(runtime.store);
  if (program.isUntyped) {
    const areOfOneSort =
      right && isString(right)
        ? `${a}.kind === ${STRING}`
        : `typeof ${a} !== 'object' ? typeof ${a} === typeof ${b} : ${a}.kind === ${STRING} && ${b}.kind === ${STRING}`;
    return `(${a} === ${b} || (!(${areOfOneSort}) && ${script.constant(equalUntyped)}(${store}, ${a}, ${b}, ${site})))`;
  }
  const compounds = `${a}.code !== 0 && ${b}.code !== 0 ? ${a}.code === ${b}.code : ${store}.equal(${a}, ${b})`;
  return `(typeof ${a} !== 'object' ? ${a} === ${b} : ${compounds})`;
}

type InlineWriter = (operands: string[], emitter: Emitter, term: TermOf<'primitive'>) => string;

const record: InlineWriter = (operands, emitter, { name, args }) => {
  const { script, runtime } = emitter;
  const names = args
    .filter((_, at) => at % 2 === 0)
    .map((arg) => literalValue(emitter, (arg as TermOf<'literal'>).value));
  const keys = runtime.store.canonical(setOf(runtime.store, [...names])) as Compound;
  const fields = keys.items.map((key) => operands[2 * names.lastIndexOf(key) + 1]!);
  return `new ${script.constant(Compound)}(${name === 'record' ? RECORD : MAP}, ${script.constant(keys)}, [${fields.join(', ')}])`;
};

/** The records that pass one place mostly have the same fields. */
const field: InlineWriter = ([whole, name], { script, runtime }, { site }) => {
  const [keys, place] = [script.staticVariable('null'), script.staticVariable()];
  const store = script.constant(runtime.store);
  const lookUp = runtime.store.isUntyped
    ? `${script.constant(keyPosition)}(${store}, ${whole!}, ${name!}, ${site})`
    : `${script.constant(placeOf)}(${store}, ${whole!}.head, ${name!})`;
  script.write(`if (${whole!}.head !== ${keys}) { ${place} = ${lookUp}; ${keys} = ${whole!}.head; }`);
  return `${whole!}.items[${place}]`;
};

const INLINE: Record<InlinePrimitive, InlineWriter> = {
  not: ([a]) => `!${a!}`,
  equal: ([a, b], emitter, { site, args }) => equality(emitter, a!, b!, site, args[1]),
  less: (operands) => operands.join(' < '),
  atMost: (operands) => operands.join(' <= '),
  greater: (operands) => operands.join(' > '),
  atLeast: (operands) => operands.join(' >= '),
  variantLabel: ([variant]) => `${variant!}.head`,
  variantValue: ([variant]) => `${variant!}.items[0]`,
  record,
  mapping: record,
  field,
  atPosition: ([f, place]) => `${f!}.items[${place!}]`,
  suspect: ([value, why], { script, runtime }, { site }) =>
    `(${script.constant(runtime)}.suspect(${site}, ${why!}.text), ${value!})`,
  depth: (_, { script, runtime }) => `${script.constant(runtime)}.depth`,
  searchTotal: ([what], { script, runtime }) => `${script.constant(runtime)}.totals[${what!}.text]`,
};

function primitive(emitter: Emitter, term: TermOf<'primitive'>, scope: Scope): string {
  const { script, primitives } = emitter;
  const { name, args, site } = term;
  if (name === 'set' && args.length > LARGEST_SPELLED_OUT && args.every((arg) => arg.kind === 'literal')) {
    const members = args.map(({ value }) => literalValue(emitter, value));
    return script.constant(setOf(emitter.runtime.store, members));
  }
  const operands = args.map((arg) => (name === 'not' ? writeTruth : writeValue)(emitter, arg, scope));
  if (name === 'valueAt' && isString(args[1]!)) return script.computed(field(operands, emitter, term));
  // These checks mostly pass, and then cost no call.
  const [first] = operands;
  const usual = {
    asInteger: `typeof ${first!} === 'number'`,
    within32Bits: `typeof ${first!} === 'number'`,
    asSet: `${first!}.kind >= ${SET}`,
  }[name as string];
  if (usual) {
    script.write(`if (!(${usual})) ${script.constant(primitives[name as 'asSet'])}(${first!}, ${site});`);
    return first!;
  }
  if (isInline(name)) return script.computed(INLINE[name](operands, emitter, term));
  const passed = VARIADIC.has(name) ? [`[${operands.join(', ')}]`] : operands;
  if (PARTIAL_PRIMITIVES.has(name)) passed.push(String(site));
  const call = `${script.constant(primitives[name])}(${passed.join(', ')})`;
  return script.computed(shortCut(emitter, term, operands, call) ?? call);
}

function isInline(name: string): name is InlinePrimitive {
  return Object.hasOwn(INLINE, name);
}
