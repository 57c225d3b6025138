/** Quint's front end to the core: works out which actions and properties a check is about, and lowers them. */
import type { LoweredModel } from '../../../core/front-end.js';
import { Unsupported } from '../../../core/ir/failure.js';
import type { Expression, Named, Roots } from '../../../core/ir/specification.js';
import { refusalOf } from '../../../core/ir/refusal.js';
import { Refusal } from '../../../evidence.js';
import { flagValue, type Flag } from '../../../kit/flags.js';
import { SYMMETRY_FLAG } from '../../../kit/symmetry.js';
import { evaluatorAuditor } from '../audit/auditor.js';
import { namesSomething, settleClaims, valuesOf } from '../claims.js';
import { Instance } from '../instances.js';
import type { QuintEx } from '../library.js';
import type { ParsedSpec } from '../parse.js';
import { Lowering } from './lowering.js';

/** Expressions, as the user wrote them. */
export interface Wanted {
  init: string;
  step: string;
  invariants: string[];
  temporal: string[];
  witnesses: string[];
  /** The names of constant sets whose members are interchangeable. Only a search of every state has a use for them. */
  symmetry?: string[];
  /** The invariants are only to be evaluated, and need not be conditions. */
  takesAnyType?: boolean;
}

export function wantedBy(spec: ParsedSpec, flags: Flag[], only?: string): Wanted {
  const { invariants, temporal } = settleClaims(spec, flags, only);
  const inductive = only === undefined ? valuesOf(flags, '--inductive-invariant').filter(namesSomething) : [];
  const observations = spec
    .visible()
    .filter(([name, found]) => 'qualifier' in found && found.qualifier === 'observation' && !name.includes('::'));
  return {
    init: flagValue(flags, '--init') ?? 'init',
    step: flagValue(flags, '--step') ?? 'step',
    // In a search of every state, an inductive invariant is one more invariant.
    invariants: [...new Set([...inductive, ...invariants])],
    temporal,
    witnesses: [...new Set([...valuesOf(flags, '--witnesses'), ...observations.map(([name]) => name)])],
    symmetry: [...new Set(valuesOf(flags, SYMMETRY_FLAG))],
  };
}

/** Throws a Refusal if Quint rejects one of the expressions, or the core cannot check it. */
export function lowerModel(spec: ParsedSpec, wanted: Wanted): LoweredModel {
  const written = declareRoots(spec, wanted);
  const main = new Instance(spec.modules, spec.main.name).root;
  const lowering = new Lowering(spec);
  const lower = ({ name, body }: Named<QuintEx>): Named<Expression> => ({ name, body: lowering.lower(body, main) });
  try {
    const { members, ...specification } = lowering.specification({
      init: lower(written.init),
      step: lower(written.step),
      temporal: written.temporal.map(lower),
      invariants: written.invariants.map(lower),
      witnesses: written.witnesses.map(lower),
      symmetry: written.symmetry.map(lower),
    });
    return {
      specification,
      auditor: (program) => evaluatorAuditor(spec, written, members, program),
      adviceOnSize:
        'Use a small finite set there, or check it with --engine apalache, which needs no finite sets to pick from.',
    };
  } catch (error) {
    throw error instanceof Unsupported ? refusalOf(error, lowering.tables) : error;
  }
}

/** Has Quint parse and check each expression as a definition of the main module. */
function declareRoots(spec: ParsedSpec, wanted: Wanted): Roots<QuintEx> & { symmetry: Named<QuintEx>[] } {
  const { init, step, invariants, temporal, witnesses, symmetry = [], takesAnyType } = wanted;
  const groups = [
    ['action', [init, step]],
    ['val', invariants],
    ['temporal', temporal],
    ['val', witnesses],
    ['val', symmetry],
  ] as const;
  const nameOf = (group: number, index: number): string => `q::root${group}_${index}`;
  const typeOf = (texts: readonly string[]): string =>
    texts === symmetry || (takesAnyType && texts === invariants) ? '' : ': bool';
  try {
    spec.declare(
      groups.flatMap(([qualifier, texts], group) =>
        texts.map((text, index) => `${qualifier} ${nameOf(group, index)}${typeOf(texts)} = ${text}`),
      ),
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The user knows the expression, and not the definition that it was put in.
    const { reason, message, ...details } = error.problem;
    const written = (name: string, group: string, index: string): string =>
      groups[Number(group)]?.[1][Number(index)] ?? name;
    throw new Refusal(reason, message.replace(/q::root(\d+)_(\d+)/g, written), details);
  }
  const [actions = [], ...properties] = groups.map(([, texts], group) =>
    texts.flatMap((name, index) => {
      const found = spec.main.declarations.find((each) => each.kind === 'def' && each.name === nameOf(group, index));
      return found?.kind === 'def' ? { name, body: found.expr } : [];
    }),
  );
  const [first, next] = actions as [Named<QuintEx>, Named<QuintEx>];
  return {
    init: first,
    step: next,
    invariants: properties[0] ?? [],
    temporal: properties[1] ?? [],
    witnesses: properties[2] ?? [],
    symmetry: properties[3] ?? [],
  };
}
