/** The parts of FizzBee's syntax tree that say what a spec asserts and what it is built from. */
import { pythonOf, sitesIn, type Code, type Definition, type Placed, type Statement } from './statements.js';

interface Assertion extends Definition {
  temporalOperators?: string[];
  pyCode?: string;
  /** These belong to the older `invariants:` block, whose entries have no names. */
  eventually?: boolean;
  pyExpr?: string;
  nested?: Assertion;
}

interface Parts {
  specs?: { name?: string; expr?: Code }[];
}

interface Scope {
  invariants?: Assertion[];
  actions?: Definition[];
  functions?: Definition[];
  /** Plain Python: constants and `def`s. */
  stmts?: Statement[];
}

export interface Ast extends Scope, Placed {
  roles?: (Scope & { name?: string; modifiers?: string[] })[];
  /** The older `init:` block. */
  states?: { code?: string };
  frontMatter?: { yaml?: string };
  composition?: Parts;
  refinements?: Parts[];
}

export interface Claim {
  name: string;
  kind: 'safety' | 'liveness' | 'exists';
  body: string | undefined;
  /** It is `eventually always`. */
  settles: boolean;
}

/** The name that a refinement gives to the spec itself. */
export const SELF = '_';

export function claimsOf(holder: { invariants?: Assertion[] } | undefined): Claim[] {
  return (holder?.invariants ?? []).map(
    ({ name, temporalOperators = [], eventually, pyExpr, pyCode, nested }, index) => ({
      body: pyCode?.replace(/^def .*/, '') ?? pyExpr ?? nested?.pyExpr,
      name: name ?? pyExpr ?? nested?.pyExpr ?? `invariant ${index + 1}`,
      settles: temporalOperators[0] === 'eventually' || nested !== undefined,
      kind: temporalOperators.includes('exists')
        ? 'exists'
        : eventually || temporalOperators.includes('eventually')
          ? 'liveness'
          : 'safety',
    }),
  );
}

/** The expressions whose value an assertion may take. That of an `invariants:` entry is placed at its keywords. */
export function returnedBy(assertion: Assertion): Code[] {
  const pyExpr = assertion.pyExpr ?? assertion.nested?.pyExpr;
  if (!assertion.block && pyExpr) return [{ sourceInfo: assertion.sourceInfo, pyExpr }];
  return sitesIn(assertion).flatMap(({ statement }) => statement.returnStmt?.expr ?? []);
}

export function transitionsOf({ invariants = [] }: Ast): Definition[] {
  return invariants.filter(({ temporalOperators }) => temporalOperators?.includes('transition'));
}

/** Whether FizzBee merges states that differ only in the names of values or instances. */
export function isSymmetric({ roles = [], stmts = [] }: Ast): boolean {
  return (
    roles.some(({ modifiers }) => modifiers?.includes('symmetric')) ||
    stmts.some((statement) => /\bsymmetr(y\.|ic_values\b)/.test(pythonOf(statement)))
  );
}

/** The specs that this one composes or refines. Each is checked in a folder of its name. */
export function partsOf(ast: Ast | undefined): string[] {
  const { specs = [] } = ast?.composition ?? ast?.refinements?.[0] ?? {};
  return specs.flatMap(({ name }) => name ?? []);
}

export function refinementOf(ast: Ast | undefined): string | undefined {
  if (ast?.composition || !ast?.refinements) return undefined;
  return `refines ${partsOf(ast)
    .filter((name) => name !== SELF)
    .join(', ')}`;
}

/** What FizzBee evaluates on each piece of a step: transition assertions, and a refinement's view, under its claim's name. */
export function stepChecksOf(ast: Ast): Definition[] {
  const name = refinementOf(ast);
  const viewName = ast.refinements?.[0]?.specs?.find((spec) => spec.name === SELF)?.expr?.pyExpr;
  const view = ast.functions?.find((each) => each.name === viewName);
  return [...transitionsOf(ast), ...(name && view ? [{ ...view, name }] : [])];
}

/** Whether an action can pause half-way, so that another may start beside it. */
export function interleaves({ actions, functions, roles }: Ast): boolean {
  return /"FLOW_(SERIAL|PARALLEL|ONEOF)"/.test(JSON.stringify([actions, functions, roles]));
}
