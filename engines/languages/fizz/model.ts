/** The statements that make up a model: its actions and all that they use, with the Python of each parsed. */
import type { SourceFile } from '../../kit/source.js';
import { isProperty, nameOf } from './assertions.js';
import { parsePython, type PythonNode } from '../../kit/python-tree.js';
import { assignmentsOf, everyNode } from './python.js';
import { everyStatement, indexOf, isInit, spanOf, statementsIn, type SourceStatement, type Token } from './syntax.js';

export interface ModelStatement {
  file: SourceFile;
  statement: SourceStatement;
  /** The statements around it, outermost first. */
  within: SourceStatement[];
  /** What a `require`, an `if` or a choice demands. */
  guard: PythonNode | undefined;
  /** The statement as Python, if it is plain Python. A choice counts as an assignment of its collection. */
  plain: PythonNode | undefined;
  /** All of its own Python, without that of its body. */
  nodes: PythonNode[];
  /** The properties that use the function or the constant that it belongs to, as a result names them. */
  sharedWith: string[];
}

type Parsed = Omit<ModelStatement, 'sharedWith'>;

/**
 * `modules` are the `.star` files, and `whole` is the composition that the spec is a part of, if any. What is used is told
 * by name, whatever the scope.
 */
export function modelOf(spec: SourceFile, modules: SourceFile[], whole = spec): ModelStatement[] {
  const definitions = [spec, ...modules].flatMap((file) =>
    statementsIn(file.text)
      .flatMap((outer) =>
        outer.keyword === 'role'
          ? outer.body.map((statement) => ({ statement, within: [outer] }))
          : { statement: outer, within: [] },
      )
      .filter(({ statement }) => !isProperty(statement) && statement.keyword !== 'compose')
      .map(({ statement, within }) => ({ statement, sites: sitesIn(file, statement, within) })),
  );
  const isAction = ({ keyword = '' }: SourceStatement): boolean => /^(action|init)$/.test(keyword);
  const usedBy = (users: SourceStatement[]): Set<SourceStatement> => {
    const used = new Set(users);
    for (const user of used) {
      const words = new Set(everyStatement([user]).flatMap(({ tokens }) => tokens.map(({ text }) => text)));
      for (const { statement, sites } of definitions) {
        if (!isAction(statement) && namesOf(sites).some((name) => words.has(name))) used.add(statement);
      }
    }
    return used;
  };
  const model = usedBy(definitions.map(({ statement }) => statement).filter(isAction));
  const properties = [...new Set([spec, whole])]
    .flatMap(({ text }) => statementsIn(text).filter(isProperty))
    .map((property) => ({ name: nameOf(property), uses: usedBy([property]) }));
  return definitions
    .filter(({ statement }) => model.has(statement))
    .flatMap(({ statement, sites }) => {
      const sharedWith = properties.flatMap(({ name, uses }) => (name && uses.has(statement) ? name : []));
      return sites.map((site) => ({ ...site, sharedWith }));
    });
}

export function targetsOf({ plain }: Parsed): PythonNode[] {
  return plain ? assignmentsOf(plain).flatMap(({ targets }) => targets) : [];
}

export function isInInit({ within }: ModelStatement): boolean {
  return within.some(isInit);
}

/** The function or the constants that a definition gives a value. */
function namesOf([site]: Parsed[]): string[] {
  if (!site) return [];
  const { name, tokens } = site.statement;
  return [name ?? tokens[0]?.text ?? '', ...targetsOf(site).map(({ text }) => text)];
}

function sitesIn(file: SourceFile, statement: SourceStatement, within: SourceStatement[]): Parsed[] {
  const { guard, plain, collection } = pythonIn(statement, file.text);
  const nodes = [guard, plain, collection].flatMap((node) => (node ? everyNode(node) : []));
  return [
    { file, statement, within, guard, plain, nodes },
    ...statement.body.flatMap((inner) => sitesIn(file, inner, [...within, statement])),
  ];
}

function pythonIn({ keyword, name, tokens }: SourceStatement, text: string): Partial<Record<string, PythonNode>> {
  const parsed = (part: Token[], hidden: Token[] = []): PythonNode | undefined => {
    const [{ start, end }, gap] = [spanOf(part), spanOf(hidden)];
    const code = text.slice(start, end);
    const blanked = (): string =>
      code.slice(0, gap.start - start) + ' '.repeat(gap.end - gap.start) + code.slice(gap.end - start);
    return parsePython(hidden.length > 0 ? blanked() : code, { offset: start }).children[0];
  };
  const expression = (part: Token[]): PythonNode | undefined => parsed(part)?.children[0];
  const after = (word: string): Token[] => tokens.slice(indexOf(tokens, word) + 1);

  if (name) return {};
  if (keyword === 'if' || keyword === 'elif' || tokens[0]?.text === 'require')
    return { guard: expression(tokens.slice(1)) };
  if (keyword) return { collection: expression(after(keyword === 'while' ? keyword : 'in')) };
  const value = after('=');
  const choice = indexOf(value, 'any', 'oneof');
  const isCall = value[choice]?.text === 'any' && value[choice + 1]?.text === '(';
  if (choice === value.length || isCall) return { plain: parsed(tokens) };
  const marks = indexOf(value, 'else') < value.length ? [':'] : [':', 'if'];
  const end = tokens.length - value.length + indexOf(value, ...marks);
  return { plain: parsed(tokens.slice(0, end), value.slice(0, choice + 1)), guard: expression(tokens.slice(end + 1)) };
}
