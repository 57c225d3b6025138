/**
 * TLC checks no ASSUME that comes in through INSTANCE. So each gets a name in the copy of its module, and the root
 * assumes it through the instance. TLC then evaluates them as it starts, with no run of their own.
 */
import { combine, type Evidence } from '../../../evidence.js';
import type { Workspace } from '../../../host.js';
import { locationOf } from '../../../kit/source.js';
import type { TlaModel, Module } from '../../../languages/tla/model.js';
import type { Instance } from '../../../languages/tla/outline.js';
import { prefixesOf } from '../../../languages/tla/prefixes.js';
import type { Node } from '../../../languages/tla/syntax.js';
import { extended, namesUnder, quoted, scopeOf, unitsOf } from '../../../languages/tla/terms.js';
import { endOf, writeWith } from './additions.js';

export interface Assumption {
  module: Module;
  node: Node;
  /** The instances that bring it in, outermost first. A route with no prefix cannot be written outside its place. */
  route: { module: Module; instance: Instance; prefix: string | undefined }[];
}

/** TLC names an assumption that is false or fails, and the parser one that a substitution makes depend on a variable. */
const BLAMED = /(?:^|assumption )line (\d+),.*? of module (\w+)/im;
const EFFECTS = ['TLCSet', 'TLCGet', 'Print', 'PrintT', 'RandomElement'];

export async function withAssumptions(
  workspace: Workspace,
  model: TlaModel,
  check: () => Promise<Evidence>,
): Promise<Evidence> {
  const all = instantiatedAssumptions(model);
  if (all.length === 0) return check();
  let asked = all.filter(({ route }) => route.every(({ prefix }) => prefix !== undefined));
  for (;;) {
    const firstLine = writeAssumptions(workspace, model, asked);
    const evidence = await check();
    const { reason, output = '' } = evidence.failure ?? {};
    const [, line, stem] = BLAMED.exec(output) ?? [];
    const culprit = stem === model.root.stem ? asked[Number(line) - firstLine] : undefined;
    if (culprit && reason === 'assumption-false') return { ...evidence, failure: falsehood(culprit) };
    // What TLC cannot evaluate, such as a claim about all of Nat, is no fault of the spec.
    if (culprit)
      asked = asked.filter((each) => each !== culprit && (reason === 'parse-error' || each.node !== culprit.node));
    else if (reason === 'parse-error' && asked.length > 0) asked = [];
    else {
      const left = evidence.failure ? [] : all.filter((each) => !asked.includes(each));
      return combine(evidence, { warnings: left.map(unchecked) });
    }
  }
}

export function instantiatedAssumptions({ modules, root }: TlaModel): Assumption[] {
  const below = (top: Module, route: Assumption['route']): Assumption[] =>
    extended(modules, top).flatMap((module) => [
      ...(route.length > 0 ? assumedIn(modules, module).map((node) => ({ module, node, route })) : []),
      ...module.instances.flatMap((instance) => {
        const target = modules.find(({ stem }) => stem === instance.module);
        if (!target || route.some((step) => step.instance === instance)) return [];
        return prefixesOf(modules, module, instance).flatMap((prefix) =>
          below(target, [...route, { module, instance, prefix }]),
        );
      }),
    ]);
  return below(root, []);
}

function assumedIn(modules: Module[], module: Module): Node[] {
  return unitsOf(module)
    .filter(({ type, text }) => type === 'assumption' && !text.startsWith('AXIOM'))
    .flatMap(({ children }) => children.slice(-1))
    .filter((node) => {
      const names = namesUnder({ node, scope: scopeOf(modules, module) });
      return !EFFECTS.some((name) => names.has(name));
    });
}

/** Gives the line of the root that has the first ASSUME. The others follow it, one a line. */
function writeAssumptions(workspace: Workspace, { modules, root }: TlaModel, assumptions: Assumption[]): number {
  const added = new Map(modules.map((module) => [module, [] as string[]]));
  const assumed = assumptions.map(({ module, node, route }, index) => {
    const nameAt = (depth: number): string => `RsmAssumption${index}_${depth}`;
    added.get(module)?.push(`${nameAt(route.length)} ==`, quoted(module, node));
    for (const [depth, step] of [...route.entries()].reverse()) {
      added.get(step.module)?.push(`${nameAt(depth)} == ${step.prefix ?? ''}${nameAt(depth + 1)}`);
    }
    return `ASSUME ${nameAt(0)}`;
  });
  const firstLine = locationOf(root.file, endOf(root)).line + 1 + (added.get(root)?.length ?? 0);
  added.get(root)?.push(...assumed);
  for (const [module, lines] of added) writeWith(workspace, module, lines);
  return firstLine;
}

function falsehood({ module, node, route }: Assumption): Evidence['failure'] {
  const places = route.map((step) => lineOf(step.module, step.instance.node)).join(', then ');
  return {
    reason: 'assumption-false',
    message: `an assumption of ${module.stem} is false for the INSTANCE at ${places}`,
    location: locationOf(module.file, node.start),
  };
}

function unchecked({ module, node }: Assumption): string {
  return `${lineOf(module, node)}: this assumption is not checked, as TLC cannot evaluate it through its INSTANCE`;
}

function lineOf({ file }: Module, { start }: Node): string {
  return `${file.path}:${locationOf(file, start).line}`;
}
