/** Quint as a library. It is slow to load and may print, so only a child process of rsm does this. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Commands from '@informalsystems/quint/dist/src/cliCommands.js';
import type * as EffectParser from '@informalsystems/quint/dist/src/effects/parser.js';
import type * as Itf from '@informalsystems/quint/dist/src/itf.js';
import type * as Flattener from '@informalsystems/quint/dist/src/flattening/fullFlattener.js';
import type * as Ids from '@informalsystems/quint/dist/src/idGenerator.js';
import type * as Names from '@informalsystems/quint/dist/src/names/base.js';
import type * as Resolver from '@informalsystems/quint/dist/src/names/resolver.js';
import type * as Parser from '@informalsystems/quint/dist/src/parsing/quintParserFrontend.js';
import type * as Analyzer from '@informalsystems/quint/dist/src/quintAnalyzer.js';
import type * as Random from '@informalsystems/quint/dist/src/rng.js';
import type * as Builder from '@informalsystems/quint/dist/src/runtime/impl/builder.js';
import type * as Evaluator from '@informalsystems/quint/dist/src/runtime/impl/evaluator.js';
import type * as Values from '@informalsystems/quint/dist/src/runtime/impl/runtimeValue.js';
import type * as Recorder from '@informalsystems/quint/dist/src/runtime/trace.js';
import type * as TypeParser from '@informalsystems/quint/dist/src/types/parser.js';
import type * as Either from '@sweet-monads/either';

export type { QuintDef, QuintEx, QuintModule, QuintOpDef } from '@informalsystems/quint/dist/src/ir/quintIr.js';
export type { LookupDefinition, LookupTable } from '@informalsystems/quint/dist/src/names/base.js';
export type { QuintError } from '@informalsystems/quint/dist/src/quintError.js';

interface Parts {
  './cliCommands': typeof Commands;
  './effects/parser': typeof EffectParser;
  './types/parser': typeof TypeParser;
  './names/base': typeof Names;
  './names/resolver': typeof Resolver;
  './itf': typeof Itf;
  './idGenerator': typeof Ids;
  './parsing/quintParserFrontend': typeof Parser;
  './quintAnalyzer': typeof Analyzer;
  './flattening/fullFlattener': typeof Flattener;
  './rng': typeof Random;
  './runtime/trace': typeof Recorder;
  './runtime/impl/builder': typeof Builder;
  './runtime/impl/evaluator': typeof Evaluator;
  './runtime/impl/runtimeValue': typeof Values;
  '@sweet-monads/either': typeof Either;
}

/** Loads one part. The package's own entry would load a gRPC client and much else. */
export type QuintLibrary = <Name extends keyof Parts>(name: Name) => Parts[Name];

/** Only the bundle of the process that searches has this: see scripts/embedded-quint.js. */
declare const embeddedQuint:
  { isAt(root: string): boolean; parts: { [Name in keyof Parts]?: () => Parts[Name] } } | undefined;

/** `root` is the folder of an npm package of Quint. */
export function quintLibrary(root: string): QuintLibrary {
  const load = createRequire(join(root, 'dist', 'src', 'index.js'));
  if (typeof embeddedQuint === 'undefined' || !embeddedQuint.isAt(root)) return load;
  return (name) => embeddedQuint.parts[name]?.() ?? (load(name) as Parts[typeof name]);
}
