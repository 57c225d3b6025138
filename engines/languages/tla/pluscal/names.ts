/** Gives each label, routine and variable a name of its own, since TLA+ has only one scope for them all. */
import { didYouMean } from '../../../kit/mistakes.js';
import type { Algorithm, Declaration, Name, Routine } from './ast.js';
import { AlgorithmError, labelsIn, localsOf } from './ast.js';

export interface Variable {
  /** In the translation. */
  name: string;
  declaration: Declaration;
  /** Undefined for a global one. */
  owner: Routine | undefined;
}

const TRANSLATORS_VARIABLES = ['pc', 'stack', 'self'];
const IMPLICIT_LABELS = ['Done', 'Error'];

export function assertDistinct(names: Name[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name.text)) throw new AlgorithmError(name, `${name.text} is declared twice`);
    seen.add(name.text);
  }
}

export class Names {
  /** In the order of their declaration in the translation. */
  readonly variables: Variable[];
  private readonly routines: Routine[];
  private readonly renamed: Map<Name, string>;

  /** The algorithm has all its labels. */
  constructor(algorithm: Algorithm) {
    this.routines = algorithm.routines;
    this.renamed = renamings(algorithm);
    const variablesOf = (owner: Routine | undefined, declarations: Declaration[]): Variable[] =>
      declarations.map((declaration) => ({ name: this.of(declaration.name), declaration, owner }));
    this.variables = [
      ...variablesOf(undefined, algorithm.variables),
      ...this.routines.flatMap((routine) => variablesOf(routine, [...routine.parameters, ...routine.variables])),
    ];
  }

  /** For the place where it is declared. */
  of(name: Name): string {
    return this.renamed.get(name) ?? name.text;
  }

  declaredBy(declaration: Declaration): Variable {
    const variable = this.variables.find((each) => each.declaration === declaration);
    if (!variable) throw new Error(`${declaration.name.text} has no name in the translation`);
    return variable;
  }

  /** A routine's own variable, or else the one that has this name in the translation. */
  variable(text: string, routine: Routine | undefined): Variable | undefined {
    return (
      this.variables.find(({ declaration, owner }) => owner === routine && declaration.name.text === text) ??
      this.variables.find(({ name }) => name === text)
    );
  }

  label(target: Name, routine: Routine): string {
    if (IMPLICIT_LABELS.includes(target.text)) return target.text;
    const label = labelsIn(routine.body).find(({ text }) => text === target.text);
    if (!label)
      throw new AlgorithmError(
        target,
        `${routine.name.text} has no label ${target.text}${didYouMean(
          target.text,
          labelsIn(routine.body).map(({ text }) => text),
        )}`,
      );
    return this.of(label);
  }

  entryOf({ body }: Routine): string {
    return body[0]?.label ? this.of(body[0].label) : 'Done';
  }
}

export function procedureNamed(callee: Name, { routines }: Algorithm): Routine {
  const found = routines.find(({ kind, name }) => kind === 'procedure' && name.text === callee.text);
  if (!found) throw new AlgorithmError(callee, `there is no procedure ${callee.text}`);
  return found;
}

export function assertWellNamed({ variables, routines }: Algorithm): void {
  const globals = variables.map(({ name }) => name);
  for (const kind of ['procedure', 'process'])
    assertDistinct(routines.filter((routine) => routine.kind === kind).map(({ name }) => name));
  for (const routine of routines) {
    const declared = [...globals, ...localsOf(routine).map(({ name }) => name)];
    const labels = labelsIn(routine.body);
    [declared, labels].forEach(assertDistinct);
    const reserved =
      declared.find(({ text }) => TRANSLATORS_VARIABLES.includes(text)) ??
      labels.find(({ text }) => IMPLICIT_LABELS.includes(text));
    if (reserved) throw new AlgorithmError(reserved, `the name ${reserved.text} is reserved for the translation`);
  }
}

/**
 * Users' invariants spell these names, so they are the official translator's. A name that another has too grows by
 * an underscore, then by the letters of its routine's name, then by the number of its rank, until it is the only one.
 */
function renamings({ variables, routines }: Algorithm): Map<Name, string> {
  const namesOf = (declarations: Declaration[]): Name[] => declarations.map(({ name }) => name);
  const ranks: ((routine: Routine) => Name[])[] = [
    ({ body }) => labelsIn(body),
    ({ kind, name }) => (kind === 'procedure' ? [name] : []),
    ({ kind, name }) => (kind === 'process' ? [name] : []),
    (routine) => (routine.kind === 'process' ? namesOf(routine.variables) : []),
    (routine) => (routine.kind === 'procedure' ? namesOf(routine.variables) : []),
    ({ parameters }) => namesOf(parameters),
  ];
  const renamed = new Map<Name, string>();
  const taken = [...namesOf(variables), ...ranks.flatMap((rank) => routines.flatMap(rank))].map(({ text }) => text);
  for (const [index, rank] of ranks.entries()) {
    for (const routine of routines) {
      for (const name of rank(routine)) {
        const letters = `_${routine.kind === 'main' || name === routine.name ? '' : routine.name.text}`;
        let { text } = name;
        taken.splice(taken.indexOf(text), 1);
        while (taken.includes(text)) text += letters[text.length - name.text.length] ?? String(index + 1);
        taken.push(text);
        renamed.set(name, text);
      }
    }
  }
  return renamed;
}
