/**
 * A configuration can replace a definition. If that came in through INSTANCE, TLC replaces only the root module's copy
 * of it, and the instance goes on using its own. The form `Name <- [Module] Other` does reach it, so rsm adds that.
 */
import { Refusal, type Gap } from '../../../evidence.js';
import { locationOf } from '../../../kit/source.js';
import type { Binding } from '../../../languages/tla/binding.js';
import { namesIn } from '../../../languages/tla/config.js';
import { instantiatedModules, type AnyModule } from '../../../languages/tla/instances.js';
import type { Module, TlaModel } from '../../../languages/tla/model.js';
import { withLines } from '../../../languages/tla/narrow.js';
import { reach } from '../../../languages/tla/reach.js';
import { fieldOf, nodesIn, usedIn } from '../../../languages/tla/syntax.js';
import { extended, unitsOf } from '../../../languages/tla/terms.js';

interface IgnoredOverride {
  binding: Binding;
  /** Without its instances. */
  name: string;
  /** The module that defines it, once for each instance. */
  owners: AnyModule[];
}

/** The gaps are for overrides that could be meant for one of several instances, or that no configuration can reach. */
export function withOverridesInInstances(model: TlaModel): { model: TlaModel; gaps: Gap[] } {
  const ignored = ignoredOverrides(model);
  const mended = ignored.filter(({ owners }) => owners.length === 1 && !owners[0]?.outermost);
  const lines = mended.map((override) => `CONSTANT ${scopedForm(override)}`);
  return {
    model: lines.length > 0 ? { ...model, config: withLines(model.config, lines) } : model,
    gaps: ignored.filter((each) => !mended.includes(each)).map((each) => gapOf(each, model)),
  };
}

/** For the built-in checker, which follows `Instance!Name` itself, but would not look for a bare name in a named instance. */
export function withBareOverridesScoped(model: TlaModel): TlaModel {
  const bare = ignoredOverrides(model).filter(({ binding, name }) => binding.name === name);
  const ambiguous = bare.find(({ owners }) => owners.length > 1);
  if (ambiguous) {
    const { advice, location } = gapOf(ambiguous, model);
    throw new Refusal('bad-config', `several instances define ${ambiguous.name}`, { advice, location });
  }
  const lines = bare.map((override) => `CONSTANT ${scopedForm(override)}`);
  return lines.length > 0 ? { ...model, config: withLines(model.config, lines) } : model;
}

function ignoredOverrides(model: TlaModel): IgnoredOverride[] {
  const { modules, root, config } = model;
  const instantiated = instantiatedModules(model).map(({ module }) => module);
  if (instantiated.length === 0) return [];
  const inRoot = extended(modules, root);
  const reached = reach(modules, namesIn(config)).definitions;
  const isUsedInside = (name: string): boolean =>
    reached.some(
      ({ node }) =>
        usedIn(node).includes(name) && instantiated.some(({ tree }) => tree && nodesIn(tree).includes(node)),
    );

  return config.constants.flatMap((binding) => {
    const name = binding.name.replace(/^.*!/, '');
    const declares = (module: Module): boolean =>
      defines(module, name) || module.constants.some((each) => each.name === name);
    const isRootsOwn = name === binding.name && inRoot.some(declares);
    const isScoped = config.constants.some((each) => each.module !== undefined && each.name === name);
    // All instances of a module with no constant and no variable are the same.
    const owners = instantiated.filter(
      (module, at) => defines(module, name) && (hasParameters(modules, module) || instantiated.indexOf(module) === at),
    );
    return !isRootsOwn && !isScoped && owners.length > 0 && isUsedInside(name) ? [{ binding, name, owners }] : [];
  });
}

function defines(module: Module, name: string): boolean {
  return unitsOf(module).some(
    (unit) => /^(operator|function)_definition$/.test(unit.type) && fieldOf(unit, 'name')?.text === name,
  );
}

function hasParameters(modules: Module[], module: Module): boolean {
  return extended(modules, module).some(({ constants, variables }) => constants.length + variables.length > 0);
}

function scopedForm({ binding, name, owners: [owner] }: IgnoredOverride): string {
  const args = binding.arguments.length > 0 ? `(${binding.arguments.map(({ text }) => text).join(', ')})` : '';
  return `${name}${args} ${binding.kind === 'substitution' ? '<-' : '='} [${owner?.stem ?? ''}] ${binding.value.text}`;
}

function gapOf(override: IgnoredOverride, { config }: TlaModel): Gap {
  const { binding, name, owners } = override;
  const asConstant = `make ${name} a CONSTANT of ${owners[0]?.stem ?? 'its module'} and give it its value with WITH`;
  return {
    reason: 'checker-fault',
    message: `TLC ignores the configuration's value for ${binding.name} inside the INSTANCE that defines it`,
    advice: owners[0]?.outermost
      ? `In the spec, ${asConstant}.`
      : `Write ${scopedForm(override)} to replace it in every instance, or ${asConstant}.`,
    location: locationOf(config.file, binding.start),
  };
}
