/** Gives constants other values. One that a configuration cannot spell becomes a definition in the root module. */
import { Refusal } from '../../evidence.js';
import type { Constant, Constants, Task } from '../../language.js';
import type { Binding } from './binding.js';
import { EFFECTS } from './libraries.js';
import { loadModel, type TlaModel } from './model.js';
import { outlineOf } from './outline.js';
import { reach } from './reach.js';
import { fieldOf, nodesIn, type Node } from './syntax.js';
import { extended } from './terms.js';

const LITERAL = /^(nat_number|string|boolean|identifier_ref|finite_set_literal)$/;
/** The standard modules that a value may need, though the spec does not. */
const NEEDED: [string, RegExp][] = [
  ['Integers', /^(negative|int_number_set)$/],
  ['Naturals', /^(dots_2|plus|minus|mul|pow|div|mod|lt|gt|leq|geq|nat_number_set)$/],
  ['TLC', /^(map_to|compose)$/],
];

interface Edit {
  path: string;
  start: number;
  end: number;
  text: string;
}

export const constants: Constants = { list, apply };

function list(task: Task): Constant[] {
  const model = loadModel(task.spec, task);
  const scope = extended(model.modules, model.root);
  const declared = scope.flatMap((module) => module.constants).filter(({ node }) => node.type === 'identifier');
  const values = new Map<string, string | undefined>(declared.map(({ name }) => [name, undefined]));
  for (const { name, kind, value } of bindingsOf(model)) {
    const substitute = scope.flatMap(({ definitions }) => definitions).find((each) => each.name === value.text)?.node;
    if (kind === 'assignment' || !substitute) values.set(name, value.text);
    else if (!fieldOf(substitute, 'parameter')) values.set(name, fieldOf(substitute, 'definition')?.text);
  }
  return [...values].map(([name, value]) => ({ name, value }));
}

function apply(task: Task, values: Record<string, string>): Record<string, string> {
  const model = loadModel(task.spec, task);
  const { root, config } = model;
  const scope = extended(model.modules, root);
  const imported = scope.flatMap(({ imports }) => imports);
  const edits: Edit[] = [];
  const [units, definitions, added] = [new Set<string>(), [] as string[], new Set<string>()];
  for (const [index, [name, value]] of Object.entries(values).entries()) {
    const expression = expressionOf(name, value);
    const nodes = nodesIn(expression);
    const free = freeNamesIn(nodes);
    const modelValues = free.filter((each) => each === name || !hasValue(model, each));
    let binding = `${name} = ${expression.text}`;
    if (modelValues.length < free.length || !nodes.every(({ type }) => LITERAL.test(type))) {
      for (const [module, types] of NEEDED) {
        if (!imported.includes(module) && nodes.some(({ type }) => types.test(type)))
          units.add(`LOCAL INSTANCE ${module}`);
      }
      for (const each of modelValues) {
        units.add(`CONSTANT ${each}`);
        added.add(`${each} = ${each}`);
      }
      definitions.push(`RsmConstant${index} == ${expression.text}`);
      binding = `${name} <- RsmConstant${index}`;
    }
    const old = bindingsOf(model).filter((each) => each.name === name);
    if (old.length === 0) added.add(binding);
    for (const { start, end, text } of old) {
      edits.push({ path: config.file.path, start, end, text: binding + text.replace(/[^\n]/g, '') });
    }
  }

  const insert = (path: string, at: number, text: string): number => edits.push({ path, start: at, end: at, text });
  if (added.size > 0) {
    insert(config.file.path, config.entries[0]?.offset ?? config.file.text.length, `CONSTANT ${[...added].join(' ')} `);
  }
  if (definitions.length > 0) {
    const end = root.tree?.children.at(-1)?.start ?? root.file.text.search(/^[ \t]*={4,}/m);
    insert(root.file.path, end < 0 ? root.file.text.length : end, `${[...units, ...definitions].join(' ')} `);
  }
  const texts: Record<string, string> = {};
  for (const { path, start, end, text } of edits.sort((a, b) => b.start - a.start)) {
    const before = texts[path] ?? task.sources.read(path).text;
    texts[path] = before.slice(0, start) + text + before.slice(end);
  }
  return texts;
}

function bindingsOf({ config }: TlaModel): Binding[] {
  return config.constants.filter((each) => each.arguments.length === 0 && each.module === undefined);
}

function expressionOf(name: string, value: string): Node {
  const units = outlineOf(`---- MODULE Value ----\nValue == ${value}\n====\n`).tree?.children ?? [];
  const [definition, ...others] = units.filter(
    ({ type, field }) => field !== 'name' && !/^(header|double)_line$/.test(type),
  );
  const expression = definition && fieldOf(definition, 'definition');
  if (!expression || others.length > 0 || value.includes('====')) {
    throw new Refusal('bad-usage', `the value of ${name} is not a TLA+ expression: ${value}`);
  }
  // The cache and confinement go by what the spec's own files use.
  const impure = nodesIn(expression).find(
    ({ type, text }) =>
      type === 'instance' ||
      (type === 'identifier_ref' &&
        [/^(TLCGet|JavaTime)$/, ...Object.values(EFFECTS)].some((names) => names.test(text))),
  );
  if (impure) throw new Refusal('bad-usage', `the value of ${name} may not use ${impure.text}`);
  return expression;
}

/** Those that the expression neither binds nor applies. */
function freeNamesIn(nodes: Node[]): string[] {
  const bound = nodes.filter(({ type }) => type === 'identifier').map(({ text }) => text);
  const fields = nodes.filter(({ type }) => type === 'record_value').map(({ children }) => children.at(-1));
  const used = nodes.filter(
    (node) => node.type === 'identifier_ref' && node.field !== 'name' && !fields.includes(node),
  );
  return [...new Set(used.map(({ text }) => text))].filter((name) => !bound.includes(name));
}

/** A constant, or a definition that depends on no variable. Any other name stands for a model value. */
function hasValue({ modules, root }: TlaModel, name: string): boolean {
  const scope = extended(modules, root);
  if (!scope.some((module) => [...module.constants, ...module.definitions].some((each) => each.name === name)))
    return false;
  const { names } = reach(scope, [name]);
  return !scope.some(({ variables }) => variables.some((variable) => names.has(variable.name)));
}
