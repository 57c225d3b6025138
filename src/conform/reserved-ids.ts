/**
 * A model may have a value of its own where it otherwise has an id, such as the holder "none". If that value joined the
 * set of ids, a log could take steps in nobody's name, and two could hold one lock.
 */
import { extname } from 'node:path';
import { Findings } from '../../engines/checkers/builtin/findings.js';
import { CompiledSystem } from '../../engines/core/emit/compiled-system.js';
import { literalsAmong, type LiteralExpression } from '../../engines/core/follow/namesakes.js';
import { Unsupported } from '../../engines/core/ir/failure.js';
import type { Expression, Specification } from '../../engines/core/ir/specification.js';
import type { SourceLocation } from '../../engines/evidence.js';
import { locationOf } from '../../engines/kit/source.js';
import type { SoundPlan } from '../check/plan.js';
import { programOf } from './followed-program.js';
import { setsNamed, type Id, type Ids } from './ids.js';

export interface Reserved {
  set: string;
  id: Id;
  /** Where the model has that value. */
  location: SourceLocation | undefined;
}

const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;

/**
 * `authored` gives the model with the sets that its author gave it, whose members are ids like any other. So is a value
 * that a line picks and no step tests for, such as the 0 that a register starts with.
 */
export async function reservedIn(
  specification: Specification,
  ids: Ids,
  constants: string[],
  authored: () => Promise<Specification | undefined>,
): Promise<Reserved[]> {
  const suspects = [...ids].flatMap(([set, { all, picked }]) => {
    const unseen = new Set(all);
    return literalsAmong(setsNamed(set, specification, constants), specification)
      .filter(({ literal, isTested }) => (isTested || !picked.has(idOf(literal))) && unseen.delete(idOf(literal)))
      .map(({ literal }) => ({ set, literal }));
  });
  const original = suspects.length > 0 ? await authored() : undefined;
  return suspects
    .filter(({ set, literal }) => !original || !hasMember(original, setsNamed(set, original, constants), literal))
    .map(({ set, literal }) => ({
      set,
      id: idOf(literal),
      location: specification.locations[literal.site] ?? undefined,
    }));
}

function hasMember(specification: Specification, [set]: Expression[], literal: LiteralExpression): boolean {
  if (!set) return false;
  const { site } = set;
  const body: Expression = { kind: 'primitive', name: 'contains', args: [set, { ...literal, site }], site };
  try {
    const system = new CompiledSystem(programOf({ ...specification, assumptions: [{ name: 'membership', body }] }));
    return !new Findings(system, { adviceOnSize: '' }).assumptions().fault;
  } catch (error) {
    if (error instanceof Unsupported) return false;
    throw error;
  }
}

/** For a model that the core cannot read: the strings that its text has, and the set's own value has not. */
export function reservedInText({ language, task }: SoundPlan, ids: Ids): Reserved[] {
  const { spec } = task;
  const places = new Map<Id, number>();
  for (const { text, offset } of language.code[extname(spec.path).toLowerCase()]?.(spec.text) ?? [])
    for (const { 0: written, index } of text.matchAll(STRING)) places.set(written.slice(1, -1), offset + index);
  const constants = language.constants?.list(task) ?? [];
  return [...ids].flatMap(([set, { all }]) => {
    const value = constants.find(({ name }) => name === set)?.value ?? '';
    const members = new Set<Id>(value.match(STRING)?.map((written) => written.slice(1, -1)));
    return all
      .filter((id) => members.size > 0 && places.has(id) && !members.has(id))
      .map((id) => ({ set, id, location: locationOf(spec, places.get(id) ?? 0) }));
  });
}

/** With a warning for each that a line picks. In a variable, such a value is only to be expected. */
export function withoutReserved(given: Ids, reserved: Reserved[]): { ids: Ids; warnings: string[] } {
  const ids: Ids = new Map(given);
  const warnings: string[] = [];
  for (const { set, id, location } of reserved) {
    const { all = [], picked = new Set<Id>() } = ids.get(set) ?? {};
    ids.set(set, { all: all.filter((each) => each !== id), picked });
    const place = location ? ` (${location.file}:${location.line})` : '';
    if (picked.has(id))
      warnings.push(
        `${JSON.stringify(id)} is left out of ${set}, since the model gives it a meaning of its own${place}`,
      );
  }
  return { ids, warnings };
}

function idOf({ value }: LiteralExpression): Id {
  if (typeof value !== 'object') return typeof value === 'string' ? value : NaN;
  return 'atom' in value ? value.atom : Number(value.integer);
}
