/** The known faults of Quint's engines that can touch a spec. It must declare q::init, q::step and q::inv. */
import { Refusal, type SourceLocation } from '../../evidence.js';
import { copyCalls } from '../../languages/quint/call-copies.js';
import { named } from '../../languages/quint/expressions.js';
import { flatten } from '../../languages/quint/flatten.js';
import { Linker } from '../../languages/quint/link.js';
import type { ParsedSpec } from '../../languages/quint/parse.js';
import { Definitions } from '../apalache/faults/definitions.js';
import { firstMergedName } from '../apalache/faults/merged-names.js';
import { CheckedModule, exposuresOf, ROOTS, type Exposure } from '../apalache/faults/rules.js';

type Locate = (id: bigint) => SourceLocation | undefined;

const MERGED_NAMES = {
  message: "Quint's flattening gives this name the meaning that it has in another module, or splits a variable in two",
  advice: 'Rename it, or import each module in one way only.',
};
const SHARED_PARAMETERS = {
  message: "Quint's evaluator is wrong on a call inside its operator's own argument, or with an action as an argument",
  advice: 'Write the inner call out in full, or use --backend=typescript.',
};
const SHARED_INSTANCES = {
  message: "Quint's evaluator mixes up the instances that an instance or an import brings with it",
  advice: 'Make every instance in the main module, or use --backend=typescript.',
};

export function checkerExposures(spec: ParsedSpec, onTlc: boolean, takesHook: boolean): Exposure[] {
  const { model, locate } = flatModelOf(spec, onTlc);
  const merged = takesHook ? undefined : mergedNameIn(spec, model);
  return [...exposure('merged-names', MERGED_NAMES, merged, locate), ...exposuresOf(model, locate)];
}

export function simulatorExposures(spec: ParsedSpec): Exposure[] {
  const linker = new Linker(spec.modules, spec.main.name);
  const locate: Locate = (id) => spec.locate(linker.originOf(id));
  const roots = ['q::init', 'q::step', 'q::inv'].map((name) => linker.link(named(name)));
  const [call] = copyCalls(linker, roots);
  const flat = flatModelOf(spec, false);
  return [
    ...exposure('shared-parameters', SHARED_PARAMETERS, call, locate),
    ...exposure('shared-instances', SHARED_INSTANCES, sharedBetweenInstances(linker), locate),
    ...exposuresOf(flat.model, flat.locate).filter(({ rule }) => rule === 'infinite-set-called-finite'),
  ];
}

function flatModelOf(spec: ParsedSpec, onTlc: boolean): { model: CheckedModule; locate: Locate } {
  const linker = new Linker(spec.modules, spec.main.name);
  const declarations = flatten(linker, (name) => ROOTS.includes(name));
  return { model: new CheckedModule(declarations, onTlc), locate: (id) => spec.locate(linker.originOf(id)) };
}

function mergedNameIn(spec: ParsedSpec, model: CheckedModule): { id: bigint } | undefined {
  if (spec.inUse.length === 1) return undefined;
  try {
    return firstMergedName(model, new Definitions(spec.flatten().declarations), ROOTS);
  } catch (error) {
    // Quint fails to flatten it too, and says so.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A definition that is used in two instances, of which the main module did not make both. */
function sharedBetweenInstances({ copies, main }: Linker): { id: bigint } | undefined {
  const members = [...copies.keys()];
  const isIndirect = ({ home: { instance } }: (typeof members)[number]): boolean =>
    instance !== main.instance && instance.madeIn !== main;
  return members
    .filter(isIndirect)
    .find((member) => members.some((other) => other !== member && other.definition === member.definition))?.definition;
}

function exposure(
  rule: string,
  words: Record<'message' | 'advice', string>,
  at: { id: bigint } | undefined,
  locate: Locate,
): Exposure[] {
  if (!at) return [];
  return [{ rule, gap: { reason: 'checker-fault', ...words, location: locate(at.id) }, mendable: true, fakes: true }];
}
