/** Finds the module that a name stands for: the user's file, or else rsm's own. */
import { dirname } from 'node:path';
import { Refusal } from '../../../evidence.js';
import type { Sources } from '../../../kit/sources.js';
import { isInstalled } from '../libraries.js';
import { moduleOf, type Module, type TlaModel } from '../model.js';
import { placeIn } from '../pluscal/model.js';
import { syntaxError } from '../syntax-error.js';
import type { Node } from '../syntax.js';
import { isStandard, libraryText } from './library/index.js';
import type { Scope, Source } from './meanings.js';

export interface ParsedModule extends Source {
  tree: Node;
  isOwn: boolean;
}

export class ModuleSources {
  /** In the order in which they were first asked for. */
  readonly found = new Map<string, ParsedModule>();

  constructor(
    private readonly model: TlaModel,
    private readonly sources: Sources,
  ) {}

  get root(): ParsedModule {
    const { root } = this.model;
    if (!this.found.has(root.stem)) this.found.set(root.stem, parsed(root));
    return this.found.get(root.stem) as ParsedModule;
  }

  named(reference: Node, scope: Scope): ParsedModule {
    const name = reference.text;
    const isOwnUse = this.found.get(scope.source.module.stem)?.isOwn === true;
    const known = this.found.get(name) ?? this.read(name, isOwnUse);
    if (!known || (name === 'Primitives' && known.isOwn && !isOwnUse)) {
      throw new Refusal('module-missing', `the module ${name} cannot be found`, {
        location: scope.source.locate(reference.start),
        advice: 'Put it beside the spec, or name its folder with --lib.',
      });
    }
    this.found.set(name, known);
    return known;
  }

  private read(name: string, isOwnUse: boolean): ParsedModule | undefined {
    const file = this.model.modules.find(({ stem }) => stem === name);
    const text = libraryText(name);
    const yields =
      !file ||
      isOwnUse ||
      (isStandard(name) && name !== 'Primitives') ||
      isInstalled(dirname(file.file.path), this.sources);
    if (text === undefined || !yields) return file && parsed(file);
    return { ...parsed(moduleOf({ path: `${name}.tla`, text })), locate: () => undefined, isOwn: true };
  }
}

function parsed(module: Module): ParsedModule {
  const { tree, file, stem, name } = module;
  const locate: Source['locate'] = (offset) => placeIn(module, offset);
  if (!tree) {
    const { message, offset } = syntaxError(file.text);
    throw new Refusal(offset === undefined ? 'unsupported' : 'parse-error', message, { location: locate(offset ?? 0) });
  }
  if (name !== stem)
    throw new Refusal('parse-error', `${file.path} holds the module ${String(name)}, and must be named after it`, {
      location: locate(tree.start),
    });
  return { module, tree, locate, isOwn: false };
}
