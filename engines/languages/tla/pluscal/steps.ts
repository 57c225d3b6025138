/** Translates a routine into one action for each label. */
import { locationOf, type SourceFile } from '../../../kit/source.js';
import type { Algorithm, Assignment, Call, Declaration, Expression, Label, Routine, Statement } from './ast.js';
import { AlgorithmError, blocksOf, localsOf, mayEndStep } from './ast.js';
import { bulleted, from, joined, lines, type Layout } from './layout.js';
import { procedureNamed, type Variable } from './names.js';
import { initialValue, assignedValue, spelt, subscriptOf, type Scope } from './scope.js';

export interface StepContext {
  file: SourceFile;
  algorithm: Algorithm;
  routine: Routine;
  scope: Scope;
  /** All of the translation's, with `pc` and `stack` if it has them. */
  variables: string[];
  /** Whether this parameter gets its old value back when its procedure ends in a call of another. */
  isRestored: (parameter: Declaration) => boolean;
}

export interface Step {
  label: Label;
  action: Layout;
}

/** Without a path, it sets the process's own copy of the variable. */
interface Update {
  variable: Variable | 'pc' | 'stack';
  path?: Layout[];
  value: Layout;
}

export function isForever(statement: Statement | undefined): boolean {
  return statement?.kind === 'while' && /^\(*TRUE\)*$/.test(statement.condition.words.map(({ text }) => text).join(''));
}

export function stepsOf(context: StepContext): Step[] {
  const { routine, scope } = context;
  /** `next` is the label that control goes to after the block. */
  const stepsIn = (block: Statement[], next: string): Step[] =>
    block.flatMap((statement, index) => {
      const { label } = statement;
      const following = block.slice(index + 1).find((each) => each.label)?.label;
      const resumes = statement.kind === 'while' ? label : following;
      const inner = blocksOf(statement).flatMap((each) => stepsIn(each, resumes ? scope.names.of(resumes) : next));
      if (!label) return inner;
      return [{ label, action: new Conjunction(context, []).step(label, block.slice(index), next) }, ...inner];
    });
  return stepsIn(routine.body, routine.kind === 'procedure' ? 'Error' : 'Done');
}

/** The conjuncts for one path through a step. */
class Conjunction {
  private readonly context: StepContext;
  private readonly conjuncts: Layout[] = [];
  private readonly changed: Set<string>;
  private readonly scope: Scope;
  /** The statement that is being added. */
  private current = { offset: 0 };

  constructor(context: StepContext, changed: Iterable<string>) {
    this.context = context;
    this.changed = new Set(changed);
    this.scope = { ...context.scope, changed: this.changed };
  }

  step(label: Label, [first, ...rest]: Statement[], next: string): Layout {
    const name = this.scope.names.of(label);
    if (this.context.variables.includes('pc')) this.conjuncts.push([this.read('pc'), ` = "${name}"`]);
    if (first?.kind !== 'while') this.addBlock(first ? [{ ...first, label: undefined }, ...rest] : [], next);
    else if (isForever(first)) this.addBlock(first.body, name);
    else {
      const paths = [this.fork().addBlock(first.body, name), this.fork().addBlock(rest, next)];
      this.conjuncts.push(from(first, this.conditional(first.condition, paths)));
    }
    return this.closedOver(this.context.variables);
  }

  /** Adds statements up to the next label. Control then goes there or to `next`, unless the step goes on. */
  private addBlock(block: Statement[], next: string | undefined): this {
    for (const [index, statement] of block.entries()) {
      if (statement.label) return this.jump(this.scope.names.of(statement.label));
      const endsStep = mayEndStep(statement);
      const following = block[index + 1]?.label;
      const start = this.conjuncts.length;
      this.add(statement, endsStep ? (following ? this.scope.names.of(following) : next) : undefined);
      this.conjuncts.push(...this.conjuncts.splice(start).map((conjunct) => from(statement, conjunct)));
      if (endsStep) return this;
    }
    if (block.length === 0 && next === undefined) this.conjuncts.push('TRUE');
    return next === undefined ? this : this.jump(next);
  }

  private add(statement: Statement, next: string | undefined): void {
    const { scope, conjuncts } = this;
    this.current = statement;
    const paths = blocksOf(statement).map((block) => this.fork().addBlock(block, next));
    switch (statement.kind) {
      case 'assign':
        this.update(statement.assignments.map((each) => this.updateOf(each)));
        break;
      case 'if':
        conjuncts.push(this.conditional(statement.condition, paths));
        break;
      case 'either':
        conjuncts.push(bulleted('\\/', this.merge(paths)));
        break;
      case 'with': {
        const { name, isChoice, value } = statement.binding;
        const [opening, sign, closing] = isChoice ? ['\\E ', ' \\in ', ':'] : ['LET ', ' == ', ' IN'];
        const heading = [opening, from(name, name.text), sign, this.spelt(value), closing];
        conjuncts.push(lines(heading, ['  ', this.merge(paths)]));
        break;
      }
      case 'await':
        conjuncts.push(this.spelt(statement.value));
        break;
      case 'print':
        conjuncts.push(['PrintT(', this.spelt(statement.value), ')']);
        break;
      case 'assert':
        conjuncts.push(['Assert(', lines([this.spelt(statement.value), ','], this.failureOf(statement)), ')']);
        break;
      case 'goto':
        this.jump(scope.names.label(statement.target, this.context.routine));
        break;
      case 'call':
        this.call(statement, next);
        break;
      case 'return':
        this.assertInProcedure(statement);
        for (const update of [{ variable: 'pc', value: this.saved('pc') } as const, ...this.restoring(localsOf)])
          this.update([update]);
        this.update([{ variable: 'stack', value: ['Tail(', this.read('stack'), ')'] }]);
        break;
      default:
        conjuncts.push('TRUE');
    }
  }

  private call(statement: Statement & Call, next: string | undefined): void {
    const { routine, algorithm, isRestored } = this.context;
    const { callee, values, followedBy } = statement;
    const { names } = this.scope;
    const procedure = procedureNamed(callee, algorithm);
    const { parameters } = procedure;
    if (values.length !== parameters.length)
      throw new AlgorithmError(callee, `${callee.text} takes ${parameters.length} arguments, not ${values.length}`);

    const updates = parameters.flatMap((parameter, index): Update[] =>
      values
        .slice(index, index + 1)
        .map((value) => ({ variable: this.variableOf(parameter), value: assignedValue(value, this.scope) })),
    );
    if (followedBy !== 'return') {
      const resumes = followedBy ? names.label(followedBy, routine) : next;
      updates.push(this.pushing(procedure, `"${resumes ?? ''}"`, this.read('stack')));
    } else if (procedure !== routine) {
      // The new frame takes the place of the caller's, so the caller returns now.
      this.assertInProcedure(statement);
      updates.push(
        ...this.restoring((caller) => [...caller.variables, ...caller.parameters.filter(isRestored)]),
        this.pushing(procedure, this.saved('pc'), ['Tail(', this.read('stack'), ')']),
      );
    }
    this.update(updates);
    for (const declaration of procedure.variables) {
      const value = initialValue(declaration, { ...this.scope, routine: procedure });
      this.update([{ variable: this.variableOf(declaration), value }]);
    }
    this.jump(names.entryOf(procedure));
  }

  private pushing(procedure: Routine, resumes: Layout, below: Layout): Update {
    const saved = localsOf(procedure).map((each) => this.variableOf(each));
    const fields: Layout[] = [
      `procedure |-> "${this.scope.names.of(procedure.name)}"`,
      ['pc |-> ', resumes],
      ...saved.map((variable) => [variable.name, ' |-> ', this.read(variable)]),
    ];
    return { variable: 'stack', value: lines(['<< [ ', inLines(fields), ' ] >>'], ['\\o ', below]) };
  }

  private restoring(declarationsOf: (routine: Routine) => Declaration[]): Update[] {
    const variables = declarationsOf(this.context.routine).map((each) => this.variableOf(each));
    return variables.map((variable) => ({ variable, value: this.saved(variable.name) }));
  }

  private assertInProcedure(statement: Statement): void {
    if (this.context.routine.kind !== 'procedure')
      throw new AlgorithmError(statement, '"return" is outside any procedure', 'A process ends with "goto Done".');
  }

  private updateOf({ variable: name, selectors, value }: Assignment): Update {
    const isStack = name.text === 'stack' && this.context.variables.includes('stack');
    const variable = isStack ? 'stack' : this.scope.names.variable(name.text, this.context.routine);
    if (!variable) throw new AlgorithmError(name, `${name.text} is assigned to, but is no variable of the algorithm`);
    const path = selectors.filter(({ words }) => words.length > 0).map((each) => this.spelt(each));
    // The algorithm itself says whose stack it means. The official translator says so once more.
    const process = isStack && !this.scope.options.withOfficialFaults ? [] : subscriptOf(variable, this.scope);
    return { variable, path: [...process, ...path], value: assignedValue(value, this.scope) };
  }

  /** Sets several variables at once. */
  private update(updates: Update[]): void {
    const nameOf = ({ variable }: Update): string => (typeof variable === 'string' ? variable : variable.name);
    for (const name of [...new Set(updates.map(nameOf))].sort()) {
      const clauses = updates
        .filter((each) => nameOf(each) === name)
        .map(({ variable, path = subscriptOf(variable, this.scope), value }) => ({ path, value }));
      const whole = clauses.find(({ path }) => path.length === 0);
      if (this.changed.has(name) || (whole && clauses.length > 1))
        throw new AlgorithmError(this.current, `${name} is set twice in one step`);
      const parts = clauses.map(({ path, value }) => ['!', path, ' = ', value]);
      this.conjuncts.push([name, "' = ", whole?.value ?? [`[${name} EXCEPT `, inLines(parts), ']']]);
      this.changed.add(name);
    }
  }

  private jump(label: string): this {
    if (this.context.variables.includes('pc')) this.update([{ variable: 'pc', value: `"${label}"` }]);
    return this;
  }

  private conditional(condition: Expression, paths: Conjunction[]): Layout {
    const test = this.spelt(condition);
    const [then = '', otherwise = ''] = this.merge(paths);
    return lines(['IF ', test], ['   THEN ', then], ['   ELSE ', otherwise]);
  }

  private fork(): Conjunction {
    return new Conjunction(this.context, this.changed);
  }

  /** Each path leaves alone what only the others change. */
  private merge(paths: Conjunction[]): Layout[] {
    for (const path of paths) for (const name of path.changed) this.changed.add(name);
    const changed = this.context.variables.filter((name) => this.changed.has(name));
    return paths.map((path) => path.closedOver(changed));
  }

  private closedOver(variables: string[]): Layout {
    const rest = variables.filter((name) => !this.changed.has(name));
    const unchanged = rest.length > 1 ? ['UNCHANGED << ', joined(rest, ', '), ' >>'] : ['UNCHANGED ', ...rest];
    return bulleted('/\\', [...this.conjuncts, ...(rest.length > 0 ? [unchanged] : [])]);
  }

  private spelt(expression: Expression): Layout {
    return spelt(expression, this.scope);
  }

  private read(variable: Update['variable']): Layout {
    const name = typeof variable === 'string' ? variable : variable.name;
    return [name, this.changed.has(name) ? "'" : '', subscriptOf(variable, this.scope)];
  }

  private saved(field: string): Layout {
    return ['Head(', this.read('stack'), `).${field}`];
  }

  private variableOf(declaration: Declaration): Variable {
    const variable = this.scope.names.variables.find((each) => each.declaration === declaration);
    if (!variable) throw new Error(`${declaration.name.text} has no name in the translation`);
    return variable;
  }

  private failureOf({ offset, expandedAt }: Statement): string {
    const places = [offset, ...(expandedAt === undefined ? [] : [expandedAt])].map((each) => {
      const { line, column } = locationOf(this.context.file, each);
      return `line ${line}, column ${column ?? 1}`;
    });
    return `"Failure of assertion at ${places.join(' of macro called at ')}."`;
  }
}

function inLines(items: Layout[]): Layout {
  return lines(...items.map((item, index) => (index < items.length - 1 ? [item, ','] : item)));
}
