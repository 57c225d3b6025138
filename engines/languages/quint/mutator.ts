import { createRequire } from 'node:module';
import { basename, dirname, extname, join } from 'node:path';
import { Refusal } from '../../evidence.js';
import { hasFlag } from '../../kit/flags.js';
import { readJson } from '../../kit/json.js';
import { bareName, definitionIn } from '../../kit/source.js';
import type { Mutation, Mutator } from '../../mutation.js';
import { modulesIn } from './declarations.js';
import type { MutationsRequest } from './mutations-child.js';
import { filesOf, propertyPattern } from './source.js';

export const mutator: Mutator = {
  async mutations({ spec, sources, flags }, { run, workspace }) {
    const replyFile = join(workspace.root, 'mutations');
    await run({
      program: process.execPath,
      args: [createRequire(import.meta.url).resolve('#quint-mutations')],
      input: JSON.stringify({ files: filesOf(spec, sources), flags, replyFile } satisfies MutationsRequest),
      env: { NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined },
    });
    const mutations = readJson(replyFile);
    if (Array.isArray(mutations)) return mutations as Mutation[];
    throw new Refusal('engine-failed', `Quint's parser did not get through ${spec.path}`);
  },

  definitions({ spec, sources }) {
    const files = filesOf(spec, sources);
    return (property) => definitionIn(files, bareName(property), propertyPattern);
  },

  twin({ spec, flags }, { path, text }, stem, expect) {
    if (path !== spec.path) return undefined;
    // With several modules, the file's name says which is the main one.
    const isNamed = hasFlag(flags, '--main') || modulesIn(spec).length === 1;
    const main = isNamed ? [] : ['CHECK', 'VERIFY'].filter((line) => line === 'CHECK' || text.includes('VERIFY-ARGS:'));
    const header = [
      `EXPECT: ${expect}`,
      ...main.map((line) => `${line}-ARGS: --main=${basename(path, extname(path))}`),
    ];
    const body = text.replace(/^\s*\/\/+\s*EXPECT(-STATES)?:.*\n/gm, '');
    return { [join(dirname(path), `${stem}.qnt`)]: header.map((line) => `// ${line}\n`).join('') + body };
  },
};
