/**
 * TLC checks no ASSUME that comes in through INSTANCE. So each gets a name in the copy of its module, and the root
 * assumes it through the instance. TLC then evaluates them as it starts, with no run of their own.
 */
import { combine, type Evidence, type Gap } from '../../../evidence.js';
import type { Workspace } from '../../../host.js';
import { applyEdits, type Edit } from '../../../kit/edits.js';
import { blank, locationOf } from '../../../kit/source.js';
import { namesIn } from '../../../languages/tla/config.js';
import { instantiatedModules, type AnyModule, type Instantiation } from '../../../languages/tla/instances.js';
import { calledBy } from '../../../languages/tla/meanings.js';
import { endOf, type Module, type TlaModel } from '../../../languages/tla/model.js';
import { nameOfInstance, prefixesOf } from '../../../languages/tla/prefixes.js';
import { reach } from '../../../languages/tla/reach.js';
import { conjunctsIn, declaresPredicate, junctionOf, operatorOf } from '../../../languages/tla/shapes.js';
import { fieldOf, usedIn, type Node } from '../../../languages/tla/syntax.js';
import { extended, quoted, unitsOf } from '../../../languages/tla/terms.js';
import { writeWith } from './additions.js';

export interface Assumption {
  module: AnyModule;
  /** The whole unit, from its keyword on. */
  node: Node;
  /** The instances that bring it in, outermost first. A route with no prefix cannot be written outside its place. */
  route: (Instantiation & { prefix: string | undefined })[];
}

/** TLC names an assumption that is false or fails, and the parser one that a substitution makes depend on a variable. */
const BLAMED = /(?:^|assumption )line (\d+),.*? of module (\w+)/im;
const KEYWORD = /^ASSUM(E|PTION)/;
const ADVICE =
  'Write it so that TLC can evaluate it for the values of this instance, or state it as an AXIOM to take it on trust.';

export async function withAssumptions(
  workspace: Workspace,
  model: TlaModel,
  check: () => Promise<Evidence>,
): Promise<Evidence> {
  const all = instantiatedAssumptions(model);
  let asked = all.filter(({ route }) => route.every(({ prefix }) => prefix !== undefined));
  for (;;) {
    const firstLine = all.length > 0 ? writeAssumptions(workspace, model, asked) : NaN;
    const evidence = await check();
    const { reason, output = '' } = evidence.failure ?? {};
    const [, line, stem] = BLAMED.exec(output) ?? [];
    const culprit = stem === model.root.stem ? asked[Number(line) - firstLine] : undefined;
    if (culprit && reason === 'assumption-false') return { ...evidence, failure: falsehood(culprit) };
    // The search goes on without one that TLC cannot evaluate, since another may be false or a property violated.
    if (culprit) asked = asked.filter((each) => each !== culprit);
    else if (reason === 'parse-error' && asked.length > 0) asked = [];
    else {
      const left = all.filter((each) => !asked.includes(each) && isInUse(model, each));
      return combine(evidence, { gaps: [...left.map(unchecked), ...hiddenFromGrammar(model)] });
    }
  }
}

export function instantiatedAssumptions(model: TlaModel): Assumption[] {
  const { modules } = model;
  return instantiatedModules(model).flatMap(({ module, route }) =>
    unitsOf(module)
      .filter(({ type, text }) => type === 'assumption' && KEYWORD.test(text))
      .flatMap((node) => {
        const { names } = reach(modules, usedIn(node));
        // The model was written for a TLC that does not set these registers.
        if (names.has('TLCSet')) {
          const unwritable = route.map((step) => ({ ...step, prefix: undefined }));
          return onlySetsRegisters(claimOf(node)) ? [] : [{ module, node, route: unwritable }];
        }
        const routes = route.reduce<Assumption['route'][]>(
          (heads, step) =>
            prefixesOf(modules, step, names).flatMap((prefix) => heads.map((head) => [...head, { ...step, prefix }])),
          [[]],
        );
        return routes.map((each) => ({ module, node, route: each }));
      }),
  );
}

function onlySetsRegisters(claim: Node): boolean {
  const operator = operatorOf(claim);
  if (operator === 'land') return junctionOf(claim).operands.every(onlySetsRegisters);
  if (operator === 'forall' || claim.type === 'parentheses') return claim.children.slice(-1).every(onlySetsRegisters);
  return calledBy(claim) === 'TLCSet';
}

/** Gives the line of the root that has the first ASSUME. The others follow it, one a line. */
function writeAssumptions(workspace: Workspace, { modules, root }: TlaModel, assumptions: Assumption[]): number {
  const additions = new Map(modules.map((module) => [module, { lines: [] as string[], edits: [] as Edit[] }]));
  // A nested module ends in the middle of its file, where a new line would renumber the user's.
  const define = (module: AnyModule, line: string): void => {
    if (!module.outermost) additions.get(module)?.lines.push(line);
    else additions.get(module.outermost)?.edits.push({ start: endOf(module), end: endOf(module), text: `${line} ` });
  };
  const assumed = assumptions.map(({ module, node, route }, index) => {
    const nameAt = (depth: number): string => `RsmAssumption${index}_${depth}`;
    if (module.outermost) {
      const first = assumptions.findIndex((each) => each.node === node);
      const { name, edit } = asDefinition(node, first);
      const { start, end } = claimOf(node);
      if (first === index) additions.get(module.outermost)?.edits.push(edit, { start, end, text: checkableText(node) });
      define(module, `${nameAt(route.length)} == ${name}`);
    } else {
      define(module, `${nameAt(route.length)} ==\n${quoted(module, { ...claimOf(node), text: checkableText(node) })}`);
    }
    for (const [depth, step] of [...route.entries()].reverse()) {
      define(step.module, `${nameAt(depth)} == ${step.prefix ?? ''}${nameAt(depth + 1)}`);
    }
    return `ASSUME ${nameAt(0)}`;
  });
  const linesBefore = additions.get(root)?.lines.flatMap((line) => line.split('\n')).length ?? 0;
  additions.get(root)?.lines.push(...assumed);
  for (const [module, { lines, edits }] of additions) writeWith(workspace, module, lines, edits);
  return locationOf(root.file, endOf(root)).line + 1 + linesBefore;
}

/** Turns an assumption into a definition where it stands. Its name fits in the keyword's place, so no column moves. */
function asDefinition(assumption: Node, number: number): { name: string; edit: Edit } {
  const own = fieldOf(assumption, 'name')?.text;
  const name = own ?? `R_${number.toString(36)}`;
  const { length } = KEYWORD.exec(assumption.text)?.[0] ?? '';
  const text = (own ? '' : `${name}==`).padEnd(length);
  return { name, edit: { start: assumption.start, end: assumption.start + length, text } };
}

/** The claim, with TRUE in the place of each conjunct that only declares a predicate. */
function checkableText(assumption: Node): string {
  const claim = claimOf(assumption);
  const edits = conjunctsIn(claim)
    .filter(declaresPredicate)
    .map(({ start, end, text }) => ({
      start: start - claim.start,
      end: end - claim.start,
      text: `TRUE${blank(text).replace(/^ {1,4}/, '')}`,
    }));
  return applyEdits(claim.text, edits).text;
}

function claimOf(assumption: Node): Node {
  return assumption.children.at(-1) ?? assumption;
}

/** What an instance assumes is nothing to a model that never refers to it. */
function isInUse({ modules, config }: TlaModel, { route }: Assumption): boolean {
  const { names } = reach(modules, namesIn(config));
  return route.map(nameOfInstance).every((name) => name === undefined || names.has(name));
}

function falsehood({ module, node, route }: Assumption): Evidence['failure'] {
  const places = route.map((step) => lineOf(step.module, step.instance.node)).join(', then ');
  return {
    reason: 'assumption-false',
    message: `an assumption of ${module.stem} is false for the INSTANCE at ${places}`,
    location: locationOf(module.file, claimOf(node).start),
  };
}

function unchecked({ module, node }: Assumption): Gap {
  return {
    reason: 'property-skipped',
    message: `the assumption at ${lineOf(module, node)} is not checked, as TLC cannot evaluate it through its INSTANCE`,
    advice: ADVICE,
    location: locationOf(module.file, node.start),
  };
}

/** Without a module's syntax tree, rsm finds neither its assumptions nor its instances. */
function hiddenFromGrammar(model: TlaModel): Gap[] {
  const { modules, root } = model;
  const assumes = (module: Module): boolean =>
    module.assumptions.length > 0 || ['ASSUME', 'ASSUMPTION'].some((word) => module.mentions.has(word));
  const instantiated = instantiatedModules(model).map(({ module }) => module);
  const hides = (module: Module): boolean =>
    (instantiated.includes(module) && assumes(module)) ||
    (module.mentions.has('INSTANCE') &&
      modules.some(
        (other) => other !== root && module.imports.includes(other.stem) && extended(modules, other).some(assumes),
      ));
  return modules
    .filter((module) => !module.tree && hides(module))
    .map(({ file }) => ({
      reason: 'property-skipped',
      message: `rsm cannot parse ${file.path}, so the assumptions that come through INSTANCE are not checked`,
      advice:
        'Use EXTENDS in place of INSTANCE, or repeat the assumptions in the root module and state theirs as AXIOM.',
    }));
}

function lineOf({ file }: Module, { start }: Node): string {
  return `${file.path}:${locationOf(file, start).line}`;
}
