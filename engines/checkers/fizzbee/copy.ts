/** The copy of a `.fizz` file that FizzBee is given. */
import { join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Gap, Problem, SourceLocation } from '../../evidence.js';
import type { EditedText } from '../../kit/edits.js';
import { readJsonObject } from '../../kit/json.js';
import type { SourceFile } from '../../kit/source.js';
import { preparedSource, starFiles } from '../../languages/fizz/source.js';
import { returnedBy, transitionsOf, type Ast } from './ast.js';
import type { HiddenDifferences } from './faults/merged-states.js';
import type { Joining, ParsedSpec } from './faults/rules.js';
import { overridden, type Overrides } from './settings.js';
import { definitionsOf, pythonOf, sitesIn } from './statements.js';

const MAY_HOLD_COLLECTION = /[[{,]|\w\(|\(\)|\blambda\b/;
const SURELY_BOOLEAN = /^\s*(True|False)\s*$|^(?!.*(\bif\b|,))(\s*not\b|[^"']*([<>]|[=!]=))/s;

/** A gap that a fault of FizzBee's leaves. It can fake a failure too: of `assertion`, or of any kind if there is none. */
export type Doubt = Gap & { assertion?: string };

/** How every copy of one job differs from the author's file. Lines keep their numbers wherever an error may be reported. */
export interface Variant {
  rewrite: (text: string) => string;
  /** For the front matter and `fizz.yaml`. */
  rewriteYaml?: (yaml: string) => string;
  settings: Overrides;
}

export class Copy {
  readonly argument: string;
  doubts: Doubt[] = [];
  /** Set if what the author meant is unclear. */
  fault: Problem | undefined;
  private text: string;
  private differences: HiddenDifferences = { ordered: [], ambiguous: [], functions: [], fields: [] };
  private originalLine = (line: number): number => line;

  constructor(
    readonly name: string,
    readonly file: SourceFile,
    private readonly job: Pick<Job, 'workspace' | 'sources'>,
    variant?: Variant,
  ) {
    this.argument = name.startsWith('-') ? `./${name}.fizz` : `${name}.fizz`;
    const prepared = preparedSource(file, (yaml) =>
      overridden(variant?.rewriteYaml?.(yaml) ?? yaml, variant?.settings),
    );
    this.text = variant?.rewrite(prepared) ?? prepared;
    this.write();
  }

  /** Where the parser leaves the syntax tree. */
  get parsed(): string {
    return join(this.job.workspace.folder('spec'), `${this.name}.json`);
  }

  /** For a copy that has been parsed. Rewrites what FizzBee would get wrong, and tells whether there was any. */
  async mend(ast: Ast | undefined = readJsonObject(this.parsed)): Promise<boolean> {
    if (!ast || !isAtRisk(ast)) return false;
    const { mended, doubts, refusal, differences } = (await import('./faults/rules.js')).review(this.parsedAs(ast));
    if (refusal) {
      const { line, message, advice } = refusal;
      this.fault = { reason: 'unsupported', message, advice, location: this.at(line) };
      return false;
    }
    this.doubts = doubts.map(({ line, ...doubt }) => ({ ...doubt, reason: 'checker-fault', location: this.at(line) }));
    this.differences = differences;
    if (mended) this.adopt(mended);
    return mended !== undefined;
  }

  /** The variables, fields and functions in which states may differ that FizzBee takes for one. */
  get mayMerge(): string[] {
    const { ordered, ambiguous, functions } = this.differences;
    return [...new Set([...ordered, ...ambiguous, ...functions.map((name) => `${name}()`)])];
  }

  /** For a copy that has been parsed since it was mended. Makes FizzBee tell its states apart. */
  async separate(joining: Joining): Promise<void> {
    const ast: Ast = readJsonObject(this.parsed) ?? {};
    this.adopt((await import('./faults/rules.js')).separated(this.parsedAs(ast), this.differences, joining));
  }

  /** The place in the author's file of a line of the copy. */
  at(line: number): SourceLocation {
    return { file: this.file.path, line: this.originalLine(line) };
  }

  private parsedAs(ast: Ast): ParsedSpec {
    const { sources } = this.job;
    return { ast, source: this.text, modules: starFiles(this.file, sources).map((path) => sources.read(path).text) };
  }

  private adopt({ text, originalLine }: EditedText): void {
    const earlier = this.originalLine;
    this.originalLine = (line) => earlier(originalLine(line));
    this.text = text;
    this.write();
  }

  private write(): void {
    this.job.workspace.write(`spec/${this.name}.fizz`, this.text, this.file.path);
  }
}

/** A spec of plain numbers and strings, with no choice, whose assertions only compare, is spared the Python parser. */
function isAtRisk(ast: Ast): boolean {
  if (ast.roles && transitionsOf(ast).length > 0) return true;
  const sites = definitionsOf(ast).flatMap(sitesIn);
  const forks = sites.some(
    ({ statement: { anyStmt, forStmt }, flow }) => anyStmt ?? [flow, forStmt?.flow].includes('FLOW_PARALLEL'),
  );
  const statements = [...sites.map(({ statement }) => statement), ...(ast.stmts ?? [])];
  const results = (ast.invariants ?? []).flatMap(returnedBy).map(({ pyExpr = '' }) => pyExpr);
  return (
    forks ||
    [...statements.map(pythonOf), ast.states?.code ?? ''].some((code) => MAY_HOLD_COLLECTION.test(code)) ||
    results.some((code) => !code.split(/\b(?:and|or)\b/).every((operand) => SURELY_BOOLEAN.test(operand)))
  );
}
