import type { Checker, Checkup } from '../../checker.js';
import { inspectJava } from '../../kit/java.js';
import { ringModel } from '../../languages/tla/ring.js';
import { JAVA_NEEDED, locateJar, programs, REMEDY } from './command.js';
import { examine } from './examine.js';
import { grammar } from './flags.js';
import { inputs } from './inputs.js';

const checkup: Checkup = {
  name: 'tlc',
  mode: 'check',
  remedy: REMEDY,
  inspect: async (host) => ({ ...locateJar(host), java: await inspectJava(host, JAVA_NEEDED) }),
  model: ringModel,
};

export const checker: Checker = {
  grammar,
  help: `TLA+ and PlusCal (.tla), which checks what the .cfg beside the module names in
its INVARIANT and PROPERTY lines:
  -config <file>     another configuration
  -inv <expression>  one more invariant
  -deadlock          TLC's flag, which turns the search for deadlock off

TLA+ on several machines, with tlc:
  --distributed          serve the search to each \`rsm worker\` that connects
  --port <n>             the server's port (default: 10997)
  --advertise <address>  the address at which the other machines reach this one
  There is no authentication, and workers run what the server sends: use a
  network that you trust.`,
  inputs,
  programs,
  examine,
  graph: async (job, maxStates) => (await import('./graph/index.js')).graph(job, maxStates),
  checkup,
};
