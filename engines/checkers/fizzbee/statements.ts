/** The statements of FizzBee's syntax tree. The Python inside them is still text. */

/** Counted from 1; a column counts code points. */
export interface Position {
  line?: number;
  column?: number;
}

export interface Placed {
  sourceInfo?: { start?: Position; end?: Position };
}

export interface Code extends Placed {
  pyExpr?: string;
}

export interface Block {
  flow?: string;
  stmts?: Statement[];
}

/** A choice, or a `for`. A choice with no block is written as an assignment. */
export interface Binding extends Placed {
  flow?: string;
  loopVars?: string[];
  iterExpr?: Code;
  conditionExpr?: Code;
  fairness?: { level?: string };
  block?: Block;
}

export interface Statement extends Placed {
  pyStmt?: Placed & { code?: string };
  block?: Block;
  ifStmt?: { flow?: string; branches?: { conditionExpr?: Code; block?: Block }[] };
  forStmt?: Binding;
  anyStmt?: Binding;
  whileStmt?: Binding;
  breakStmt?: Placed;
  returnStmt?: { expr?: Code };
  requireStmt?: { conditionExpr?: Code };
  callStmt?: Placed & {
    vars?: string[];
    receiver?: string;
    name?: string;
    args?: (Code & { name?: string; expr?: Code })[];
  };
}

/** An action, a function or an assertion. */
export interface Definition extends Placed {
  name?: string;
  flow?: string;
  fairness?: { level?: string };
  params?: { name?: string }[];
  block?: Block;
}

export interface Site {
  statement: Statement;
  /** That of the nearest block that states one. */
  flow: string | undefined;
  /** It is the only statement of its block. */
  isAlone: boolean;
}

type Scope = Partial<Record<'actions' | 'functions' | 'invariants', Definition[]>>;
type Tree = Scope & { roles?: Scope[] };

export function functionsOf({ functions = [], roles = [] }: Tree): Definition[] {
  return [...functions, ...roles.flatMap((role) => role.functions ?? [])];
}

export function actionsIn({ actions = [], roles = [] }: Tree): Definition[] {
  return [...actions, ...roles.flatMap((role) => role.actions ?? [])];
}

export function definitionsOf(ast: Tree): Definition[] {
  return [...actionsIn(ast), ...functionsOf(ast), ...(ast.invariants ?? [])];
}

/** In the order of the source, the nested ones too. */
export function sitesIn({ block, flow: outer }: Pick<Definition, 'block' | 'flow'>): Site[] {
  const flow = block?.flow ?? outer;
  return (block?.stmts ?? []).flatMap((statement) => {
    const { ifStmt, forStmt, anyStmt, whileStmt } = statement;
    const own = (ifStmt ?? forStmt ?? anyStmt ?? whileStmt)?.flow ?? flow;
    const holders = [statement, forStmt, anyStmt, whileStmt, ...(ifStmt?.branches ?? [])];
    return [
      { statement, flow, isAlone: block?.stmts?.length === 1 },
      ...holders.flatMap((holder) => sitesIn({ block: holder?.block, flow: own })),
    ];
  });
}

/** A statement's own Python, without that of its blocks. */
export function codeOf(statement: Statement): Code[] {
  const { pyStmt, ifStmt, forStmt, anyStmt, whileStmt, returnStmt, requireStmt, callStmt } = statement;
  const loop = forStmt ?? anyStmt ?? whileStmt;
  return [
    pyStmt && { ...pyStmt, pyExpr: pyStmt.code },
    ...[loop, requireStmt, ...(ifStmt?.branches ?? [])].map((holder) => holder?.conditionExpr),
    loop?.iterExpr,
    returnStmt?.expr,
    ...(callStmt?.args ?? []).map(({ expr }) => expr),
  ].filter((code) => code !== undefined);
}

/** The statement as plain Python. A choice and a `for` both become a loop, which binds the same name. */
export function pythonOf(statement: Statement): string {
  const { callStmt, anyStmt, forStmt, returnStmt } = statement;
  if (statement.breakStmt) return 'break';
  if (callStmt) {
    const { vars = [], receiver, name, args = [] } = callStmt;
    const list = args.map((arg) => (arg.name ? `${arg.name}=` : '') + (arg.pyExpr ?? '')).join(', ');
    return [...vars, `${[receiver, name].filter(Boolean).join('.')}(${list})`].join(' = ');
  }
  const loop = anyStmt ?? forStmt;
  if (loop) {
    return `for ${loop.loopVars?.join() ?? ''} in ${loop.iterExpr?.pyExpr ?? ''}: ${loop.conditionExpr?.pyExpr ?? 'pass'}`;
  }
  return codeOf(statement)
    .map(({ pyExpr = '' }) => (returnStmt ? `return ${pyExpr}` : pyExpr))
    .join('\n');
}

/** The plain names that a line of Python assigns or updates. */
export function assignedIn(code: string): string[] {
  return /^([\p{L}\w]+(?:\s*,\s*[\p{L}\w]+)*)\s*[-+*|&]?=(?!=)/u.exec(code)?.[1]?.split(/\s*,\s*/) ?? [];
}

export function lineOf({ sourceInfo }: Placed): number {
  return sourceInfo?.start?.line ?? 1;
}

/** The nodes of the tree along a thread's place, such as `Actions[1].Block.Stmts[3].any`, outermost first. */
export function nodesAlong(ast: Tree, place: string): Statement[] {
  const nodes: Statement[] = [];
  let node: unknown = ast;
  for (const [key] of place.matchAll(/\w+/g)) {
    node = (node as Record<string, unknown>)[key.replace(/^./, (first) => first.toLowerCase())];
    if (!node) break;
    nodes.push(node);
  }
  return nodes;
}
