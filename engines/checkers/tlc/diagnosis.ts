/** Puts TLC's errors into one line each, with the user's file and line. */
import type { ErrorReason, Problem, SourceLocation } from '../../evidence.js';
import { opening } from '../../kit/endings.js';
import { definitionAt, type TlaModel } from '../../languages/tla/model.js';
import { missingJavaIn } from './community/without-java.js';
import { explainConfigError } from './config-errors.js';
import { errorAtPercent } from './faults/percent.js';
import { CODES, type Message, type ToolOutput } from './messages.js';

const NOISE = /^(Parsing file|Semantic processing of|Linting of) .*\n/gm;
const PREAMBLE = /^TLC threw an unexpected exception[^]*?The exception was a \S+\s*:?/;
const POSITION = /line (\d+), col(?:umn)? (\d+) to line \d+, col(?:umn)? \d+ (?:of module|in) (\w+)/i;
const CONFIG_ERROR = /configuration file/i;
const IN_INITIAL_STATE = /\s*While working on the initial state:[^]*/;
/** TLC's account of a built-in operator that failed, with the whole signature of its Java method. */
const JAVA_METHOD =
  /Attempted to apply the operator overridden by the Java method\s[^(]*\.(\w+)\.(\w+)\([^)]*\)(?: throws \S+)?,\s+but it produced the following error:/;
/** TLC gives no position for most errors in a property, but it does name the property. */
const FAILED_PROPERTY = /^Evaluating (?:invariant|action property) (\w+) failed/;
const LONGEST_MESSAGE = 240;
const HEADINGS: number[] = [CODES.callStack, CODES.traceStart, CODES.counts, CODES.finished];
export const FEWER_CASES = 'Each SF condition doubles the work: take a smaller set, or WF where that is enough.';
const UNEXPLAINED: Problem = {
  reason: 'evaluation-error',
  message: 'TLC failed to evaluate a formula, and did not say why',
  advice: 'Look in the fairness conditions and temporal properties for a comparison of values of different types.',
};

const COMMUNITY = [
  '(Bags|FiniteSets|Sequences)Ext|(FiniteSetsExt|SequencesExt|Folds|Function|Graph|Quorum)Theorems',
  'Bitwise|Combinatorics|CSV|DifferentialEquations|DyadicRationals|Folds|Functions|(Undirected)?Graphs|GraphViz',
  'HTML|IOUtils|Quorum|Relation|ShiViz|Statistics|SVG|VectorClocks',
];
const LIBRARIES: [RegExp, string][] = [
  [/^(Apalache|Variants)$/, 'It comes with Apalache: pass the folder that holds it as --lib <dir>.'],
  [/^(Json|TLCExt)$/, 'It comes with newer TLC: run `rsm install tlc`.'],
  [/_proofs$/, 'Pass the library folder of tlaplus/tlapm or tlaplus/CommunityModules as --lib <dir>.'],
  [
    /^(TLAPS|(Bags|FiniteSet|Sequence)Theorems|(Naturals|WellFounded)Induction)$/,
    'It comes with the proof system: run `rsm install tlaps community-modules`, or pass its folder as --lib <dir>.',
  ],
  [
    new RegExp(`^(${COMMUNITY.join('|')})$`),
    'It is one of tlaplus/CommunityModules: run `rsm install community-modules`, or pass their folder or jar as --lib.',
  ],
];

export function problemIn(error: Message, output: ToolOutput, model: TlaModel): Problem {
  if (error.code === CODES.parseFailed || error.code === CODES.rootNotParsed) {
    const diagnostics = output.unframed.replace(NOISE, '');
    return { ...parseProblem(diagnostics, model), ...errorAtPercent(diagnostics, model) };
  }
  const stack = output.messages.find(({ code }) => code === CODES.callStack)?.text.trim() ?? '';
  const text = causeOf(error, output);
  const innermost = locationIn(stack.split('\n').at(-1) ?? '', model);
  if (!text) return { ...UNEXPLAINED, location: innermost, output: opening(stack) };
  const lacking = missingJavaIn(`${text}\n${stack}`, model);
  if (lacking) return lacking;
  const reason = reasonOf(error);
  // After an invariant fails in an initial state, the call stack may show no more than Init.
  const stated = error.code === CODES.initialStateFailed ? locationIn(text, model) : undefined;
  return {
    reason,
    message: oneLine(inPlainWords(text)),
    advice: text.includes('normal form') ? FEWER_CASES : undefined,
    location: stated ?? innermost ?? locationIn(text, model) ?? definitionAt(model, FAILED_PROPERTY.exec(text)?.[1]),
    output: opening(`${text}\n${stack}`),
    ...(reason === 'bad-config' && explainConfigError(model.config, text)),
  };
}

/** An error in a temporal formula opens with a frame that says nothing, and its cause comes in a later one. */
function causeOf(error: Message, { messages }: ToolOutput): string | undefined {
  const from = messages.slice(Math.max(0, messages.indexOf(error)));
  return from
    .filter(({ level, code }) => level === 'error' && !HEADINGS.includes(code))
    .map(({ text }) => text.replace(PREAMBLE, '').trim())
    .find(Boolean);
}

function inPlainWords(text: string): string {
  return text
    .replace(IN_INITIAL_STATE, '')
    .replace(JAVA_METHOD, 'The operator $2 of $1 failed:')
    .replace(
      /Cannot cast tlc2\.value\.impl\.(\w+)Value to tlc2\.value\.impl\.IntValue/,
      (_, kind: string) => `it needs an integer, and got a value of the kind ${kind}`,
    );
}

function reasonOf({ code, text }: Message): ErrorReason {
  if (code === CODES.badFlag) return 'bad-usage';
  if (code === CODES.assumptionFalse) return 'assumption-false';
  if (code === CODES.cannotHandleFormula) return 'unsupported';
  if (code === CODES.noInitialState) return 'no-initial-state';
  return CONFIG_ERROR.test(text) || (code >= 2222 && code <= 2243) ? 'bad-config' : 'evaluation-error';
}

function parseProblem(diagnostics: string, model: TlaModel): Problem {
  const [, missing, importer] =
    /Cannot find source file for module (\w+)(?: imported in module (\w+))?/.exec(diagnostics) ?? [];
  if (missing) {
    return {
      reason: 'module-missing',
      message: `the module ${missing} is not found; ${pathOf(importer, model) ?? model.root.file.path} imports it`,
      advice:
        LIBRARIES.find(([names]) => names.test(missing))?.[1] ??
        `Put ${missing}.tla beside the spec, or pass its folder as --lib <dir>.`,
    };
  }
  const misnamed = model.modules.find(({ name, stem }) => name !== undefined && name !== stem);
  if (misnamed && diagnostics.includes('does not match the name')) {
    return {
      reason: 'parse-error',
      message: `${misnamed.file.path} holds the module ${String(misnamed.name)}, and a module must be named as its file`,
    };
  }
  const [, line, column] = /at line (\d+), column (\d+)/.exec(diagnostics) ?? [];
  const file = pathOf(/Could not parse module (\w+)/.exec(diagnostics)?.[1], model);
  const cause =
    /\*\*\*Parse Error\*\*\*\s*([^]*?)(?:\n\n|$)/.exec(diagnostics)?.[1] ??
    /\*\*\* Errors: \d+\s*(?:line .*\s*)?([^]*?)(?:\n\n|$)/.exec(diagnostics)?.[1] ??
    /^Lexical error.*/m.exec(diagnostics)?.[0];
  return {
    reason: 'parse-error',
    message: oneLine(cause ?? 'TLC cannot parse the spec'),
    location:
      locationIn(diagnostics, model) ??
      (file && line ? { file, line: Number(line), column: Number(column) } : undefined),
    output: opening(diagnostics.replace(/\n{2,}/g, '\n')),
  };
}

export function locationIn(text: string, model: TlaModel): SourceLocation | undefined {
  const [, line, column, module] = POSITION.exec(text) ?? [];
  const file = pathOf(module, model);
  return file ? { file, line: Number(line), column: Number(column) } : undefined;
}

function pathOf(name: string | undefined, { modules }: TlaModel): string | undefined {
  return modules.find(({ stem }) => stem === name)?.file.path;
}

export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_MESSAGE ? `${line.slice(0, LONGEST_MESSAGE)}...` : line;
}
