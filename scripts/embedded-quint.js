// The parts of rsm's own Quint that the build puts into the process that searches, which then need not load 230 files.
// Each part runs when it is first asked for. See engines/languages/quint/library.ts.
import { readFileSync } from 'node:fs';
import { version } from '@informalsystems/quint/package.json';
import { ownQuint } from '../engines/languages/quint/bundled.ts';

export const embeddedQuint = {
  // A package manager can be told to give rsm another release.
  isAt: (root) => root === ownQuint() && JSON.parse(readFileSync(`${root}/package.json`, 'utf8')).version === version,
  parts: {
    './effects/parser': () => require('@informalsystems/quint/dist/src/effects/parser'),
    './idGenerator': () => require('@informalsystems/quint/dist/src/idGenerator'),
    './names/resolver': () => require('@informalsystems/quint/dist/src/names/resolver'),
    './parsing/quintParserFrontend': () => require('@informalsystems/quint/dist/src/parsing/quintParserFrontend'),
    './quintAnalyzer': () => require('@informalsystems/quint/dist/src/quintAnalyzer'),
    './rng': () => require('@informalsystems/quint/dist/src/rng'),
    './runtime/impl/builder': () => require('@informalsystems/quint/dist/src/runtime/impl/builder'),
    './runtime/impl/evaluator': () => require('@informalsystems/quint/dist/src/runtime/impl/evaluator'),
    './runtime/impl/runtimeValue': () => require('@informalsystems/quint/dist/src/runtime/impl/runtimeValue'),
    './runtime/trace': () => require('@informalsystems/quint/dist/src/runtime/trace'),
    './types/parser': () => require('@informalsystems/quint/dist/src/types/parser'),
    '@sweet-monads/either': () => require('@sweet-monads/either'),
  },
};
