/** Explains an error in what a definition reads and assigns. */
import { inWords } from '../../../kit/mistakes.js';
import { headOf } from '../expressions.js';
import type { QuintError, QuintEx } from '../library.js';
import { bodiesIn, reachedFrom } from '../reach.js';
import { expressionsIn, quoted, type Explanation, type Rejected } from './rejected.js';

export function unevenBranches(spec: Rejected, { message, reference }: QuintError): Explanation | undefined {
  if (!/^Expected \[.*\] and \[.*\] to be the same/.test(message)) return undefined;
  const node = expressionsIn(spec).find(({ id }) => id === reference);
  if (node?.kind !== 'app') return undefined;
  const branches = node.args
    .slice(/^(ite|matchVariant)$/.test(node.opcode) ? 1 : 0)
    .filter(({ kind }) => kind !== 'str');
  const all = [...new Set(branches.flatMap((branch) => assignedBy(spec, branch)))];
  for (const branch of branches) {
    const assigned = assignedBy(spec, branch);
    const lacking = all.filter((name) => !assigned.includes(name));
    if (lacking.length === 0) continue;
    const used = spec.table.get(branch.id);
    const action = used?.kind === 'def' && used.qualifier === 'action' ? used : undefined;
    return {
      message: `${action?.name ?? 'this branch'} does not assign ${inWords(lacking)}, which another branch ${action ? `of the same choice ` : ''}does`,
      advice: `To keep a value, add ${lacking.map((name) => `${name}' = ${name}`).join(', ')}.`,
      at: (action ?? branch).id,
      word: action?.name,
    };
  }
  return undefined;
}

/** Quint points at the variable's declaration. */
export function assignedTwice(spec: Rejected, { code, message }: QuintError): Explanation | undefined {
  const name = code === 'QNT202' ? /variable (\S+)/.exec(message)?.[1] : undefined;
  if (name === undefined) return undefined;
  const [again] = expressionsIn(spec).flatMap((node) =>
    node.kind === 'app' && /^(actionAll|and)$/.test(node.opcode)
      ? node.args.filter((part) => assignedBy(spec, part).includes(name)).slice(1)
      : [],
  );
  const by = again && headOf(again) !== 'assign' ? `, the second time by ${quoted(spec, again, 'this part')}` : '';
  return { message: `${name} is assigned twice in one step${by}`, at: again?.id };
}

export function wrongMode(_: Rejected, { code, message }: QuintError): Explanation | undefined {
  if (code !== 'QNT200') return undefined;
  const [, mode, name, does, remedy] =
    /^(.*?) operators may .*, but operator `(.*?)` (.*)\. Use (.*) instead/.exec(message) ?? [];
  if (!mode || !name || !does || !remedy) return undefined;
  const effect = does.replace(
    /(reads|updates) variables ((?:'[^']*'(?:, )?)+)/g,
    (_all, verb: string, names: string) =>
      `${verb === 'reads' ? verb : 'assigns'} ${inWords(names.replaceAll("'", '').split(', '))}`,
  );
  return {
    message: `${name} ${effect}, which ${mode === 'action' ? 'an' : 'a'} "${mode}" cannot do`,
    advice: `Declare it as "${remedy}".`,
  };
}

export function misplacedPick(_: Rejected, { code }: QuintError): Explanation | undefined {
  if (code === 'QNT203')
    return { message: 'oneOf can stand only in a nondet definition, as in "nondet x = S.oneOf()"', word: 'oneOf' };
  return code === 'QNT204'
    ? { message: 'a nondet definition must pick with oneOf, as in "nondet x = S.oneOf()"' }
    : undefined;
}

function assignedBy({ table }: Rejected, action: QuintEx): string[] {
  return reachedFrom([action], bodiesIn(table)).flatMap((node) =>
    node.kind === 'app' && node.opcode === 'assign' ? node.args.slice(0, 1).map(headOf) : [],
  );
}
