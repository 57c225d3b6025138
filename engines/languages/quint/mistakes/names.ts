/** Explains a name or a module that Quint cannot find, or finds twice. */
import { didYouMean, nearestName } from '../../../kit/mistakes.js';
import { headOf } from '../expressions.js';
import type { QuintError } from '../library.js';
import { nodesOf } from '../reach.js';
import { bodiesOf, expressionsIn, type Explanation, type Rejected } from './rejected.js';

/** What other languages call Quint's built-in names. */
const SYNONYMS = new Map(
  Object.entries({
    len: 'length or size',
    cardinality: 'size',
    count: 'size',
    has: 'contains',
    push: 'append',
    some: 'exists',
    every: 'forall',
    True: 'true',
    False: 'false',
  }),
);

export function unknownName(spec: Rejected, { message, reference }: QuintError): Explanation | undefined {
  const [, kind, name] = /^(Name|Type alias) '(.*?)' not found/.exec(message) ?? [];
  if (name === undefined) return undefined;
  const declaring = spec.modules.map((module) => ({
    module: module.name,
    names: module.declarations.flatMap((each) =>
      'name' in each && (each.kind === 'typedef') === (kind !== 'Name') ? each.name : [],
    ),
  }));
  const subject = { message: `${kind === 'Name' ? '' : 'the type '}${name} is not defined`, word: name };
  const home = declaring.find(({ names }) => names.includes(name))?.module;
  if (home)
    return {
      ...subject,
      message: `${subject.message} here, but in the module ${home}`,
      advice: `Add "import ${home}.*" to this module.`,
    };
  const declared = declaring.flatMap(({ names }) => names);
  if (kind !== 'Name')
    return {
      ...subject,
      message: subject.message + didYouMean(name, ['int', 'str', 'bool', 'Set', 'List', ...declared]),
    };

  const around =
    bodiesOf(spec.modules)
      .map((body) => nodesOf(body))
      .find((nodes) => nodes.some(({ id }) => id === reference)) ?? [];
  const isLambda = around.some(
    (node) =>
      node.kind === 'app' &&
      node.args.slice(1).some((arg) => arg.kind === 'app' && arg.opcode === 'Tup' && arg.args[0]?.id === reference) &&
      /^(forall|exists|map|mapBy|filter|select|reps)$/.test(node.opcode),
  );
  if (isLambda)
    return { ...subject, message: `${subject.message}; did you mean "${name} =>", which names a parameter?` };
  const locals = around.flatMap((node) =>
    node.kind === 'lambda' ? node.params.map((param) => param.name) : node.kind === 'let' ? node.opdef.name : [],
  );
  if (locals.includes(name))
    return { ...subject, message: `${subject.message} here: its definition does not reach this far` };
  const meant =
    SYNONYMS.get(name) ?? nearestName(name, [...locals, ...declared, ...spec.quint('./names/base').builtinNames]);
  if (meant) return { ...subject, message: `${subject.message}; did you mean ${meant}?` };
  const root = expressionsIn(spec).find(({ id }) => id === reference);
  const isEntry = root && /^(init|step)$/.test(headOf(root));
  return {
    ...subject,
    advice: isEntry
      ? `Define the action ${name}, or name another with --${name}.`
      : 'Define it, or import the module that does.',
  };
}

export function unknownModule({ modules }: Rejected, { code, message }: QuintError): Explanation | undefined {
  const path = code === 'QNT013' ? /from '(.*?)'/.exec(message)?.[1] : undefined;
  if (path !== undefined) {
    const advice = path.endsWith('.qnt')
      ? 'Leave out ".qnt", which Quint adds.'
      : 'The path is relative to the file that imports it.';
    return { message: `the file ${path}.qnt cannot be found`, advice, word: path };
  }
  const name =
    code === 'QNT405' ? /unknown module (\w+)|Module '(\w+)' not found/.exec(message)?.slice(1).join('') : undefined;
  if (!name) return undefined;
  const hint = didYouMean(
    name,
    modules.map((module) => module.name),
  );
  return {
    message: `there is no module ${name}${hint}`,
    advice: hint ? undefined : `If it is in another file, add: from "./${name}"`,
    word: name,
  };
}

export function recursion(_: Rejected, { code }: QuintError): Explanation | undefined {
  if (code !== 'QNT099') return undefined;
  return {
    message: 'this definition uses itself, and Quint has no recursion',
    advice: 'Use fold or foldl in its place.',
  };
}

/** Quint reports each of the definitions, and the later one is the mistake. */
export function definedTwice(_: Rejected, { code, message }: QuintError, all: QuintError[]): Explanation | undefined {
  const name = code === 'QNT101' ? /name '(.*?)'/.exec(message)?.[1] : undefined;
  if (name === undefined) return undefined;
  const at = all.findLast((each) => each.message === message)?.reference;
  return {
    message: `${name} is ${message.includes('uilt-in') ? 'a built-in name' : 'already defined'}`,
    at,
    word: name,
  };
}
