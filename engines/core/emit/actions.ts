/**
 * Writes the statements that run the code `rest` once for each way in which an action can be taken. Each assignment is
 * undone once `rest` has run. Any of this code may `return true`, to stop the whole enumeration.
 */

import { takesCredit } from '../ir/claims.js';
import { ASSIGNS, branchesOf, partsOf, type Term, type TermOf } from '../ir/program.js';
import { lostStep } from '../ir/slips.js';
import { isSetChange, SetChanges, type SetOperation } from '../values/set-changes.js';
import { extended, type Emitter, type Scope } from './emitter.js';
import { fits } from './expressions.js';
import { withHoisted } from './hoisting.js';
import { enterLet } from './locals.js';
import { isCostly } from './memo.js';
import { OpeningGuards } from './opening-guards.js';
import { throughCache } from './step-cache.js';

/** An action of up to this many terms is written out where it is called, which saves making a closure. */
const LARGEST_INLINED = 120;

/** With a chooser, so is a larger one that is given a pick, which shows whether its guards read the pick at all. */
const LARGEST_INLINED_FOR_PICK = 1500;

/** The writers, in a scope, that read what a chooser has picked. */
const readersOfPicks = new WeakSet<() => string>();

const CALLS_CONTINUATION = /^if \((v\d+)\(\)\) return true;$/;

export function actionFunction(emitter: Emitter, term: Term, scope: Scope, params: number[] = []): string {
  const { script } = emitter;
  const [names, continuation] = [params.map(() => script.fresh()), script.fresh()];
  return script.arrow([...names, continuation], () => {
    writeAction(emitter, term, extended(scope, params, names), calling(continuation));
    return 'false';
  });
}

function writeAction(emitter: Emitter, term: Term, scope: Scope, rest: string): void {
  const { script, program, cached } = emitter;
  if (!cached?.actions.has(term)) return writeWays(emitter, term, scope, rest);
  // The cheap guards that it starts with mostly fail, and so cost less than a look at the cache.
  const parts = term.kind === 'and' ? term.parts : [];
  const guards = parts.slice(
    0,
    parts.findIndex((part) => part.traits & ASSIGNS || isCostly(program, part)),
  );
  const remainder: Term = term.kind === 'and' ? { ...term, parts: parts.slice(guards.length) } : term;
  const taking = script.captured(() => {
    const continuation = script.fresh();
    const write = (): string => (writeWays(emitter, remainder, scope, calling(continuation)), 'false');
    const action = script.computed(script.arrow([continuation], write));
    stopIf(emitter, throughCache(emitter, term, scope, action, continuationOf(emitter, rest)));
  });
  script.write(inTurn(emitter, guards, scope, taking));
}

function inTurn(emitter: Emitter, parts: Term[], scope: Scope, rest: string): string {
  const { script } = emitter;
  return parts.reduceRight(
    (after, part) => script.captured(() => script.block('', () => writeAction(emitter, part, scope, after))),
    rest,
  );
}

function writeWays(emitter: Emitter, term: Term, scope: Scope, rest: string): void {
  const { script } = emitter;
  const runtime = script.constant(emitter.runtime);
  const value = (part: Term): string => emitter.value(part, scope);
  const branch = (head: string, part: Term, after: string): void =>
    script.block(head, () => writeAction(emitter, part, scope, after));
  const guard = (): void => script.write(`if (${emitter.truth(term, scope)}) {\n${rest}\n}`);
  if (!(term.traits & ASSIGNS)) return guard();

  switch (term.kind) {
    case 'assign':
      return assign(emitter, term, scope, rest);
    case 'and':
      return script.write(inTurn(emitter, term.parts, scope, rest));
    case 'or': {
      const after = calling(continuationOf(emitter, rest));
      if (!emitter.chooser) return inEachBranch(emitter, term, scope, after, new OpeningGuards(emitter));
      const [branches, place] = [branchesOf(term), script.fresh()];
      const order = `${script.constant(emitter.chooser)}.branches(${script.constant(term)}, ${script.constant([...branches.keys()])})`;
      return script.block(`for (const ${place} of ${order}) switch (${place})`, () => {
        for (const [at, part] of branches.entries()) {
          branch(`case ${at}:`, part, after);
          script.write('break;');
        }
      });
    }
    case 'if': {
      const after = calling(continuationOf(emitter, rest));
      branch(`if (${emitter.truth(term.condition, scope)})`, term.whenTrue, after);
      return branch('else', term.whenFalse, after);
    }
    case 'implies': {
      const after = calling(continuationOf(emitter, rest));
      branch(`if (${emitter.truth(term.premise, scope)})`, term.conclusion, after);
      return script.write(`else ${after}`);
    }
    case 'binder':
      if (term.binder === 'exists') return pick(emitter, term, scope, rest);
      return stopIf(
        emitter,
        `${runtime}.forEvery(${value(term.set)}, ${actionFunction(emitter, term.body, scope, [term.symbol])}, ${continuationOf(emitter, rest)})`,
      );
    case 'let':
      return writeAction(emitter, term.body, enterLet(emitter, term, scope), rest);
    case 'apply':
      if (term.operator.kind !== 'lambda') return guard();
      return writeAction(
        emitter,
        term.operator.body,
        extended(scope, term.operator.params, term.args.map(value)),
        rest,
      );
    case 'call':
      return call(emitter, term, scope, rest);
    case 'action':
      return namedAction(emitter, term, scope, rest);
    case 'composition': {
      const [first, second] = [term.first, term.second].map((part) => actionFunction(emitter, part, scope));
      return stopIf(emitter, `${runtime}.compose(${first!}, ${second!}, ${continuationOf(emitter, rest)})`);
    }
    case 'sequence': {
      const [first, second] = [term.first, term.second].map((part) => actionFunction(emitter, part, scope));
      const method = term.observes ? 'observe' : 'chain';
      return stopIf(
        emitter,
        `${runtime}.${method}(${first!}, ${second!}, ${term.site}, ${term.second.site}, ${continuationOf(emitter, rest)})`,
      );
    }
    case 'repeat': {
      const [count, round] = [value(term.count), actionFunction(emitter, term.action, scope, [term.symbol])];
      return stopIf(
        emitter,
        `${runtime}.repeat(Number(${count}), ${round}, ${term.site}, ${continuationOf(emitter, rest)})`,
      );
    }
    default:
      return guard();
  }
}

function inEachBranch(
  emitter: Emitter,
  { parts }: TermOf<'or'>,
  scope: Scope,
  rest: string,
  guards: OpeningGuards,
): void {
  const { script, traced } = emitter;
  for (const part of parts) {
    const write = (): void => script.block('', () => writeAction(emitter, part, scope, rest));
    if (part.kind === 'or' && part.traits & ASSIGNS) inEachBranch(emitter, part, scope, rest, guards);
    // A guard that fails must do so within its action, for the trail to name that.
    else if (part.kind === 'call' && part.traits & ASSIGNS && !traced)
      guards.write(part, scope, script.captured(write));
    else write();
  }
}

function assign(emitter: Emitter, term: TermOf<'assign'>, scope: Scope, rest: string): void {
  const { script, runtime } = emitter;
  const value = assignedValue(emitter, term, scope);
  const slot = `${script.constant(runtime.next)}[${term.variable}]`;
  const old = script.computed(slot);
  const assigning = (next: string): string => `${slot} = ${next};\n${rest}\n${slot} = ${old};`;
  if (!term.isMember) {
    script.write(`if (${old} === undefined || ${fits(emitter, term, old, value)}) {\n${assigning(value)}\n}`);
    const name = emitter.program.variables[term.variable];
    if (!term.isUnchanged || name === undefined) return;
    const why = lostStep(name);
    return script.write(`else ${script.constant(runtime)}.suspect(${term.site}, ${script.constant(why)});`);
  }
  const member = script.fresh();
  const members = `${old} === undefined ? ${candidates(emitter, term, value, term.site)} : ${fits(emitter, term, old, value)} ? [${old}] : []`;
  script.write(`for (const ${member} of ${members}) {\n${assigning(member)}\n}`);
}

function candidates({ script, runtime, chooser }: Emitter, term: Term, set: string, site: number): string {
  return chooser
    ? `${script.constant(chooser)}.members(${script.constant(term)}, ${set})`
    : `${script.constant(runtime)}.candidates(${set}, ${site})`;
}

/** Only a result that a state will hold is remembered, since that keeps it for ever. */
function assignedValue(emitter: Emitter, { value, isMember }: TermOf<'assign'>, scope: Scope): string {
  const { script, runtime, primitives } = emitter;
  if (isMember || value.kind !== 'primitive' || !isSetChange(value.name) || !isVariable(value.args[0]!))
    return emitter.value(value, scope);
  const changes = script.constant(new SetChanges(runtime.store, primitives[value.name] as SetOperation));
  return script.computed(`${changes}.of(${value.args.map((arg) => emitter.value(arg, scope)).join(', ')})`);
}

function isVariable(term: Term): boolean {
  return term.kind === 'primitive' && term.name === 'asSet' ? isVariable(term.args[0]!) : term.kind === 'variable';
}

function pick(emitter: Emitter, term: TermOf<'binder'>, scope: Scope, rest: string): void {
  const { script, chooser } = emitter;
  const member = script.fresh();
  const members = script.computed(candidates(emitter, term, emitter.value(term.set, scope), term.set.site));
  const noteRead = (isRead: boolean): void => chooser && script.write(`${members}.isRead = ${isRead};`);
  const read = (): string => (noteRead(true), member);
  if (chooser) readersOfPicks.add(read);
  const inner = new Map(withHoisted(emitter, term, scope)).set(term.symbol, read);
  script.block(`for (const ${member} of ${members})`, () => {
    noteRead(false);
    leavingMark(emitter, `{ symbols: [${term.symbol}], values: [${member}] }`, () =>
      writeAction(emitter, term.body, inner, rest),
    );
  });
}

function call(emitter: Emitter, term: TermOf<'call'>, scope: Scope, rest: string): void {
  const { params, body } = emitter.program.definitions[term.definition]!;
  const args = term.args.map((arg) => {
    const reader = arg.kind === 'local' ? scope.get(arg.symbol) : undefined;
    if (reader && readersOfPicks.has(reader)) return reader;
    const name = emitter.value(arg, scope);
    return () => name;
  });
  const isInlined = args.some((arg) => readersOfPicks.has(arg))
    ? isSmall(emitter, body, LARGEST_INLINED_FOR_PICK)
    : !CALLS_CONTINUATION.test(rest) && isSmall(emitter, body, LARGEST_INLINED);
  if (isInlined) return writeAction(emitter, body, new Map(params.map((param, at) => [param, args[at]!])), rest);
  const name = emitter.script.shared(`action ${term.definition} ${Boolean(emitter.chooser)}`, () =>
    actionFunction(emitter, body, new Map(), params),
  );
  stopIf(emitter, `${name}(${[...args.map((read) => read()), continuationOf(emitter, rest)].join(', ')})`);
}

/** Counts the actions that it calls too, so a recursive one is never small. */
function isSmall({ program }: Emitter, body: Term, limit: number): boolean {
  const terms = [body];
  for (const term of terms) {
    if (terms.length > limit) return false;
    terms.push(...partsOf(term));
    if (term.kind === 'call' && term.traits & ASSIGNS) terms.push(program.definitions[term.definition]!.body);
  }
  return true;
}

function namedAction(emitter: Emitter, term: TermOf<'action'>, scope: Scope, rest: string): void {
  const { script } = emitter;
  const write = (): void => writeAction(emitter, term.body, scope, rest);
  if (emitter.traced && term.namesStep) {
    const values = term.params.map((symbol) => scope.get(symbol)!());
    return leavingMark(
      emitter,
      `{ action: ${term.action}, symbols: [${term.params.join()}], values: [${values.join()}] }`,
      write,
    );
  }
  const credit = emitter.chooser ?? emitter.credit;
  const writeCredited = (): void => {
    if (!credit || !takesCredit(term)) return write();
    const credited = `${script.constant(credit)}.action`;
    const outer = script.computed(credited);
    script.write(`${credited} = ${term.action};`);
    write();
    script.write(`${credited} = ${outer};`);
  };
  const watch = emitter.actions.get(term.action);
  if (!watch) return writeCredited();
  const steps = `${script.constant(emitter.runtime)}.steps`;
  const before = script.computed(steps);
  writeCredited();
  script.write(`if (${steps} !== ${before}) ${script.constant(watch)}.fired = true;`);
}

function leavingMark({ script, runtime, traced }: Emitter, mark: string, write: () => void): void {
  if (traced) script.write(`${script.constant(runtime.trail)}.push(${mark});`);
  write();
  if (traced) script.write(`${script.constant(runtime.trail)}.pop();`);
}

function calling(continuation: string): string {
  return `if (${continuation}()) return true;`;
}

function stopIf({ script }: Emitter, code: string): void {
  script.write(`if (${code}) return true;`);
}

/** The name of a function that runs `rest`, so that code which follows several branches is written once. */
function continuationOf({ script }: Emitter, rest: string): string {
  return CALLS_CONTINUATION.exec(rest)?.[1] ?? script.computed(`() => {\n${rest}\nreturn false;\n}`);
}
