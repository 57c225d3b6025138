/** The conjuncts for one path through a step, and the variables that they have set. */
import type { Routine } from './ast.js';
import { AlgorithmError } from './ast.js';
import { bulleted, commaLines, from, joined, type Layout } from './layout.js';
import type { Variable } from './names.js';
import { scopeOf, subscriptOf, type Scope, type Translator } from './scope.js';

export interface Update {
  variable: Variable | 'pc' | 'stack';
  /** Without one, it sets the process's own copy of the variable. */
  path?: Layout[];
  value: Layout;
}

const nameOf = (variable: Update['variable']): string => (typeof variable === 'string' ? variable : variable.name);

export class Conjunction {
  readonly translator: Translator;
  readonly routine: Routine;
  readonly scope: Scope;
  /** The label or the statement that new conjuncts come from. */
  source: { offset: number };
  private readonly conjuncts: Layout[] = [];
  private readonly changed = new Set<string>();

  constructor(translator: Translator, routine: Routine, source: { offset: number }) {
    this.translator = translator;
    this.routine = routine;
    this.source = source;
    this.scope = { ...scopeOf(routine, translator), changed: this.changed };
  }

  add(...conjunct: Layout[]): void {
    this.conjuncts.push(from(this.source, conjunct));
  }

  /** Sets several variables at once, so that no value sees another's change. */
  update(...updates: Update[]): void {
    for (const name of [...new Set(updates.map(({ variable }) => nameOf(variable)))].sort()) {
      const clauses = updates
        .filter(({ variable }) => nameOf(variable) === name)
        .map(({ variable, path = subscriptOf(variable, this.scope), value }) => ({ path, value }));
      const whole = clauses.find(({ path }) => path.length === 0);
      if (this.changed.has(name) || (whole && clauses.length > 1))
        throw new AlgorithmError(this.source, `${name} is set twice in one step`);
      const parts = clauses.map(({ path, value }) => ['!', path, ' = ', value]);
      this.add(name, "' = ", whole?.value ?? [`[${name} EXCEPT `, commaLines(parts), ']']);
      this.changed.add(name);
    }
  }

  jump(label: string): void {
    if (this.translator.variables.includes('pc')) this.update({ variable: 'pc', value: `"${label}"` });
  }

  /** The process's own copy, as the step has left it so far. */
  read(variable: Update['variable']): Layout {
    const name = nameOf(variable);
    return [name, this.changed.has(name) ? "'" : '', subscriptOf(variable, this.scope)];
  }

  /** Follows several paths from here. Each leaves alone what only the others change. */
  branch(builders: ((path: Conjunction) => void)[]): Layout[] {
    const paths = builders.map((build) => {
      const path = new Conjunction(this.translator, this.routine, this.source);
      for (const name of this.changed) path.changed.add(name);
      build(path);
      return path;
    });
    for (const path of paths) for (const name of path.changed) this.changed.add(name);
    return paths.map((path) => path.closedOver(this.translator.variables.filter((name) => this.changed.has(name))));
  }

  /** With an UNCHANGED for those of the variables that it does not set. */
  closedOver(variables: string[]): Layout {
    const rest = variables.filter((name) => !this.changed.has(name));
    const unchanged = rest.length > 1 ? ['UNCHANGED << ', joined(rest, ', '), ' >>'] : ['UNCHANGED ', ...rest];
    return bulleted('/\\', [...this.conjuncts, ...(rest.length > 0 ? [unchanged] : [])]);
  }
}
