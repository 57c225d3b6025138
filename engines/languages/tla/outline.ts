/** What a TLA+ module declares, defines and imports. */
import { locate } from './pluscal/locate.js';
import { skim } from './skim.js';
import { fieldOf, nameOf, nodesIn, parse, usedIn, type Node, type Span } from './syntax.js';

export interface Named {
  name: string;
  node: Node;
}

export interface Instance {
  module: string;
  /** Each parameter that WITH names, and the expression put in its place. */
  substitutions: Named[];
  node: Node;
}

export interface PlusCal {
  /** Missing if the grammar cannot read it, or it stands outside the module. */
  algorithm: Node | undefined;
  /** From the word `--algorithm` to the end of its comment. */
  source: Span;
  /** From the words BEGIN TRANSLATION to END TRANSLATION. */
  translation: Span | undefined;
}

export interface ModuleOutline {
  /** Missing if the grammar refuses the module. Then an empty list below says nothing. */
  tree: Node | undefined;
  /** These four are known even without a tree. */
  name: string | undefined;
  imports: string[];
  strings: string[];
  /** Every name that it uses, outside comments. */
  mentions: Set<string>;
  instances: Instance[];
  constants: Named[];
  variables: Named[];
  assumptions: Node[];
  /** With those of nested modules, and named theorems and assumptions, but not those of a LET. */
  definitions: Named[];
  pluscal: PlusCal | undefined;
}

const DEFINITION = /^((operator|function|module)_definition|theorem|assumption)$/;
/** Enough for a sweep, and no more, since a server reads ever new texts. */
const REMEMBERED = 500;
const outlines = new Map<string, ModuleOutline>();

export function outlineOf(text: string): ModuleOutline {
  const outline = outlines.get(text) ?? read(text);
  if (outlines.size >= REMEMBERED) outlines.clear();
  outlines.set(text, outline);
  return outline;
}

function read(text: string): ModuleOutline {
  const { module: tree, comments = [] } = parse(text) ?? {};
  const nodes = tree ? nodesIn(tree) : [];
  const units = tree ? unitsOf(tree) : [];
  const ofType = (list: Node[], wanted: string): Node[] => list.filter(({ type }) => type === wanted);
  const listedBy = (type: string): Node[] => ofType(units, type).flatMap(({ children }) => children);
  const named = (node: Node): Named => ({ name: nameOf(fieldOf(node, 'name') ?? node), node });
  const instances = ofType(nodes, 'instance').map(instanceOf);
  const nested = ofType(nodes.slice(1), 'module').map((node) => named(node).name);
  return {
    tree,
    name: tree && named(tree).name,
    imports: [...listedBy('extends').map(nameOf), ...instances.map(({ module }) => module)].filter(
      (name) => !nested.includes(name),
    ),
    strings: ofType(nodes, 'string').map((node) => node.text.slice(1, -1)),
    mentions: new Set(tree && usedIn(tree)),
    instances,
    constants: listedBy('constant_declaration').map(named),
    variables: listedBy('variable_declaration').map(named),
    assumptions: ofType(units, 'assumption'),
    definitions: units.filter((unit) => DEFINITION.test(unit.type) && fieldOf(unit, 'name')).map(named),
    pluscal: plusCalIn(text, comments),
    ...(tree ? {} : skim(text)),
  };
}

function unitsOf({ children }: Node): Node[] {
  return children.flatMap((unit) => (['module', 'local_definition'].includes(unit.type) ? unitsOf(unit) : unit));
}

function instanceOf(node: Node): Instance {
  const [module, ...rest] = node.children;
  const substitutions = rest.flatMap(({ children: [target, , value] }) =>
    target && value ? { name: nameOf(target), node: value } : [],
  );
  return { module: module?.text ?? '', substitutions, node };
}

function plusCalIn(text: string, comments: Node[]): PlusCal | undefined {
  const located = locate(text);
  if (!located) return undefined;
  const { source, translation } = located;
  const isIt = ({ type, start, end }: Node): boolean =>
    type === 'pcal_algorithm' && start <= source.start && source.start < end;
  return { algorithm: comments.flatMap(({ children }) => children).find(isIt), source, translation };
}
