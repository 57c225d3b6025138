/** Finds the module that a name stands for: the user's file, or else rsm's own. */
import { dirname } from 'node:path';
import { Refusal } from '../../../evidence.js';
import { didYouMean } from '../../../kit/mistakes.js';
import { blank } from '../../../kit/source.js';
import type { Sources } from '../../../kit/sources.js';
import { filesOfModules } from '../files.js';
import { isInstalled } from '../libraries.js';
import { moduleOf, type Module, type TlaModel } from '../model.js';
import { placeIn } from '../pluscal/model.js';
import { codeIn } from '../skim.js';
import { syntaxError } from '../syntax-error.js';
import { fieldOf, nodesIn, type Node } from '../syntax.js';
import { OWN_MODULE_REFERENCE, withOwnOperators } from './library/copies.js';
import {
  comesWithTlc,
  isBasic,
  isPrivate,
  LIBRARY,
  passedOnBy,
  privateText,
  publicText,
  type Release,
} from './library/index.js';
import { releaseFor } from './library/releases.js';
import { BASIC_MODULES } from './library/standard.js';
import type { Scope, Source } from './meanings.js';

export interface ParsedModule extends Source {
  tree: Node;
  isOwn: boolean;
}

export class ModuleSources {
  /** Those that a spec can name, in the order in which they were first asked for. */
  readonly found = new Map<string, ParsedModule>();
  private readonly hidden = new Map<string, ParsedModule>();
  /** Without those that rsm's own modules take the place of. */
  private readonly files: Module[];
  private readonly release: Release;

  constructor(
    private readonly model: TlaModel,
    sources: Sources,
  ) {
    const yields = ({ stem, file }: Module): boolean =>
      isBasic(stem) || (LIBRARY.has(stem) && isInstalled(dirname(file.path), sources));
    this.files = modulesRead(model, sources).filter((module) => module === model.root || !yields(module));
    this.release = releaseFor(this.files);
  }

  get root(): ParsedModule {
    const { root } = this.model;
    if (!this.found.has(root.stem)) this.found.set(root.stem, parsed(root));
    return this.found.get(root.stem) as ParsedModule;
  }

  named(reference: Node, scope: Scope): ParsedModule {
    const name = reference.text;
    const isHidden =
      reference.type === OWN_MODULE_REFERENCE || (isPrivate(name) && (scope.source as ParsedModule).isOwn);
    const known = isHidden ? this.hidden : this.found;
    const module = known.get(name) ?? (isHidden ? own(name, privateText(name)) : this.read(name));
    if (!module) {
      const hint = didYouMean(name, [...Object.keys(BASIC_MODULES), ...LIBRARY.keys()]);
      throw new Refusal('module-missing', `the module ${name} cannot be found${hint}`, {
        location: scope.source.locate(reference.start),
        advice: 'Put it beside the spec, or name its folder with --lib.',
      });
    }
    known.set(name, module);
    return module;
  }

  private read(name: string): ParsedModule | undefined {
    const file = this.files.find(({ stem }) => stem === name);
    if (file) return parsed(file);
    const text = publicText(name, this.release);
    return text === undefined ? undefined : own(name, text);
  }
}

/** The model's modules, those that follow the root in its file, and any beside the spec that only these or rsm's own lead to. */
export function modulesRead({ root, modules }: TlaModel, sources: Sources): Module[] {
  const all = [...modules];
  const names = new Set(modules.flatMap(({ imports }) => imports));
  for (const name of names) {
    if (modules.some(({ stem }) => stem === name)) continue;
    const [path] = filesOfModules([name], [dirname(root.file.path)], sources);
    const module = path === undefined ? laterModuleIn(root, name) : moduleOf(sources.read(path));
    if (module) all.push(module);
    for (const next of module?.imports ?? passedOnBy(name)) names.add(next);
  }
  return all;
}

/** TLC looks here for a module that it has not found elsewhere. */
function laterModuleIn(root: Module, name: string): Module | undefined {
  const file = root.translated?.written ?? root.file;
  if (comesWithTlc(name) || !new RegExp(`MODULE\\s+${name}\\b`).test(file.text)) return undefined;
  if (root.tree && nodesIn(root.tree).some((node) => node.type === 'module' && fieldOf(node, 'name')?.text === name))
    return undefined;
  const header = [...codeIn(file.text)].find(({ text }, at, all) => text === 'MODULE' && all[at + 1]?.text === name);
  if (!header) return undefined;
  // Each word keeps its line and column.
  const start = file.text.lastIndexOf('----', header.offset);
  return { ...moduleOf({ ...file, text: blank(file.text.slice(0, start)) + file.text.slice(start) }), stem: name };
}

function own(name: string, text: string): ParsedModule {
  const module = moduleOf({ path: `${name}.tla`, text });
  return { module, tree: treeOf(module), locate: () => undefined, isOwn: true };
}

function parsed(module: Module): ParsedModule {
  const tree = withOwnOperators(module.stem, treeOf(module));
  return { module, tree, locate: (offset) => placeIn(module, offset), isOwn: false };
}

function treeOf(module: Module): Node {
  const { tree, file, stem, name } = module;
  if (!tree) {
    const { message, offset, advice, isUnsupported } = syntaxError(file.text);
    throw new Refusal(isUnsupported ? 'unsupported' : 'parse-error', message, {
      advice,
      location: placeIn(module, offset),
    });
  }
  if (name !== stem)
    throw new Refusal('parse-error', `${file.path} holds the module ${String(name)}, and must be named after it`, {
      location: placeIn(module, tree.start),
    });
  return tree;
}
