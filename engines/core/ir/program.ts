/**
 * A specification in normal form, which is what both evaluators run. It is plain JSON too. Only variables are primed,
 * every argument is a value, and each term knows what it can do.
 */
import type { Interchangeable } from '../symmetry/layout.js';
import type {
  CommonForm,
  FurtherRoots,
  Literal,
  Roots,
  Semantics,
  Specification,
  SymbolEntry,
} from './specification.js';

/** The traits say what a term, or any definition that it uses, may do. Together they are its level. */
export const READS_STATE = 1;
export const READS_NEXT_STATE = 2;
export const ASSIGNS = 4;
export const TEMPORAL = 8;
/** It may be taken in more than one way. */
export const BRANCHES = 16;
export const FAILS = 32;
export const ASSERTS = 64;
export const TAKES_SEVERAL_STEPS = 128;
/** Its value comes from a parameter, whose argument may turn out to read the state. */
export const READS_PARAMETER = 256;
/** It asks how deep the search is, or what it found in all. */
export const READS_DEPTH = 512;
export const READS_TOTALS = 1024;

/** One state does not give a term with any of these its value. */
export const BEYOND_ONE_STATE = READS_NEXT_STATE | ASSIGNS | TEMPORAL;

export interface LocalDefinition {
  symbol: number;
  /** Unless it is a lambda, it is evaluated when it is first used. */
  body: Term;
}

export type Form =
  | CommonForm<{ part: Term }>
  | { kind: 'variable'; index: number; primed: boolean }
  | { kind: 'local'; symbol: number }
  | { kind: 'call'; definition: number; args: Term[] }
  | { kind: 'apply'; operator: Term; args: Term[] }
  | { kind: 'let'; definitions: LocalDefinition[]; body: Term }
  /** Gives the variable its next value, or each member of it. If the variable has one already, it is a test. */
  | { kind: 'assign'; variable: number; value: Term; isMember: boolean; isUnchanged?: boolean }
  | { kind: 'changes'; before: Term; after: Term }
  /** If it is `primed`, it asks of the next state. */
  | { kind: 'enabled'; action: Term; primed: boolean }
  /** Where the action assigns scratch variables, it only says when it is enabled, and `taken` says which steps are its own. */
  | { kind: 'fair'; strong: boolean; action: Term; taken?: Term }
  /** The body of an action that the author defined, or of a branch that `isNamedByLine`. `action` is its symbol. */
  | { kind: 'action'; action: number; params: number[]; namesStep: boolean; isNamedByLine?: true; body: Term };

export type Term = Form & {
  site: number;
  traits: number;
  /** How many scopes lie around the outermost local name that it takes from outside itself. CLOSED if there is none. */
  outermost: number;
};

export const CLOSED = 2 ** 30;

export type TermOf<Kind extends Form['kind']> = Extract<Term, { kind: Kind }>;

export interface Definition {
  params: number[];
  body: Term;
}

export interface Program
  extends
    Roots<Term>,
    FurtherRoots<Term>,
    Semantics,
    Pick<Specification, 'variables' | 'locations' | 'spans' | 'sources'> {
  /** By symbol. The specification's own symbols keep their numbers. */
  names: Omit<SymbolEntry, 'body'>[];
  definitions: Definition[];
  /** These have a next value while an action is tried, and are no part of a state. Their indexes follow the variables'. */
  scratchVariables: string[];
  /** With types, what `symmetry` comes to, once its sets have been shown to be treated alike. */
  interchangeable?: Interchangeable;
  /** The strings and atoms, in the order of their first appearance. */
  texts: Extract<Literal, string | { atom: string }>[];
}

/** What one step took at an `or`, by its place among `branchesOf`, or at a pick or an assignment of any member. */
export interface Choice<Member> {
  term: Term;
  taken: Member;
}

/** Those of `A \/ B \/ C` are three, however it is bracketed. */
export function branchesOf({ parts }: TermOf<'or'>): Term[] {
  return parts.flatMap((part) => {
    const inner = part.kind === 'action' && part.isNamedByLine ? part.body : part;
    return inner.kind === 'or' && inner.traits & ASSIGNS ? branchesOf(inner) : part;
  });
}

/** It has one value throughout a check. */
export function isConstant({ traits, outermost }: Term): boolean {
  return !(traits & ~(FAILS | ASSERTS | READS_PARAMETER)) && outermost === CLOSED;
}

/** The terms directly within a term. */
export function partsOf(form: Form): Term[] {
  switch (form.kind) {
    case 'literal':
    case 'variable':
    case 'local':
      return [];
    case 'primitive':
    case 'call':
      return form.args;
    case 'apply':
      return [form.operator, ...form.args];
    case 'and':
    case 'or':
      return form.parts;
    case 'if':
      return [form.condition, form.whenTrue, form.whenFalse];
    case 'implies':
      return [form.premise, form.conclusion];
    case 'binder':
      return [form.set, form.body];
    case 'let':
      return [...form.definitions.map(({ body }) => body), form.body];
    case 'assign':
      return [form.value];
    case 'changes':
      return [form.before, form.after];
    case 'sequence':
    case 'composition':
      return [form.first, form.second];
    case 'repeat':
      return [form.count, form.action];
    case 'enabled':
      return [form.action];
    case 'fair':
      return form.taken ? [form.action, form.taken] : [form.action];
    case 'lambda':
    case 'action':
    case 'always':
    case 'eventually':
      return [form.body];
  }
}

/** The terms themselves, all within them, and all in the definitions that they use. */
export function termsReachedFrom({ definitions }: Pick<Program, 'definitions'>, ...roots: Term[]): Set<Term> {
  const terms = new Set(roots);
  for (const term of terms) {
    for (const part of partsOf(term)) terms.add(part);
    if (term.kind === 'call') terms.add(definitions[term.definition]!.body);
  }
  return terms;
}
