/**
 * A piece of JavaScript in the making. No text of the spec enters it: its names are numbered, and its strings and
 * large integers are handed over as constants.
 */
export class Script {
  private readonly constants = new Map<unknown, string>();
  private readonly functions = new Map<unknown, string>();
  private readonly declarations: string[] = [];
  private statements: string[] = [];
  private serial = 0;

  fresh(): string {
    return `v${this.serial++}`;
  }

  write(statement: string): void {
    this.statements.push(statement);
  }

  /** Evaluates the code here, and gives the name of its value. */
  computed(code: string): string {
    const name = this.fresh();
    this.write(`const ${name} = ${code};`);
    return name;
  }

  /** Declares a variable here. */
  variable(initial = 'undefined'): string {
    const name = this.fresh();
    this.write(`let ${name} = ${initial};`);
    return name;
  }

  /** The statements that `write` writes, which then are not written here. */
  captured(write: () => void): string {
    const outer = this.statements;
    this.statements = [];
    write();
    const inner = this.statements.join('\n');
    this.statements = outer;
    return inner;
  }

  /** Writes `head { ... }`. */
  block(head: string, write: () => void): void {
    this.write(`${head} {`);
    write();
    this.write('}');
  }

  /** The code of a function that returns the value which `write` names. */
  arrow(params: string[], write: () => string): string {
    return `((${params.join(', ')}) => {\n${this.captured(() => this.write(`return ${write()};`))}\n})`;
  }

  /** The code for something of rsm's own: a value, a function or an object. */
  constant(value: unknown): string {
    if (typeof value === 'boolean' || typeof value === 'number') return `(${String(value)})`;
    if (!this.constants.has(value)) this.constants.set(value, this.fresh());
    return this.constants.get(value)!;
  }

  /** Declares a variable that keeps its value from call to call. */
  staticVariable(initial = 'undefined'): string {
    const name = this.fresh();
    this.declarations.push(`var ${name} = ${initial};`);
    return name;
  }

  /** The name of something at the top level, whose code is written when it is first asked for. It may use itself. */
  shared(key: unknown, code: () => string): string {
    if (!this.functions.has(key)) {
      const name = this.fresh();
      this.functions.set(key, name);
      this.declarations.push(`const ${name} = ${code()};`);
    }
    return this.functions.get(key)!;
  }

  /** Runs the script, and gives the value of `result`. */
  run(result: string): unknown {
    const constants = [...this.constants.values()].map((name, index) => `const ${name} = constants[${index}];`);
    const source = ['"use strict";', ...constants, ...this.declarations, `return ${result};`].join('\n');
    // eslint-disable-next-line @typescript-eslint/no-implied-eval
    return (new Function('constants', source) as (constants: unknown[]) => unknown)([...this.constants.keys()]);
  }
}
