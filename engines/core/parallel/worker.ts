/** A worker's thread. It compiles the program for itself, and runs the batches that it is sent. */
import { workerData } from 'node:worker_threads';
import { CompiledSystem } from '../emit/compiled-system.js';
import { Memory, OutOfMemory } from '../memory.js';
import { Dictionary } from './dictionary.js';
import type { Reply, Request, Setup } from './messages.js';
import { Scout } from './scout.js';

const { program, firstValues, ceiling, port, bell } = workerData as Setup;

function reply(work: () => Reply): void {
  try {
    port.postMessage(work());
  } catch (error) {
    port.postMessage(
      (error instanceof OutOfMemory ? { kind: 'out-of-memory' } : { kind: 'crashed', error }) satisfies Reply,
    );
    // Its dictionary may have entries that were never sent.
    port.removeAllListeners('message');
  }
  Atomics.add(bell, 0, 1);
  Atomics.notify(bell, 0);
}

reply(() => {
  const memory = new Memory((bytes) => process.memoryUsage.rss() + bytes <= ceiling);
  const system = new CompiledSystem(program, memory);
  const { store } = system.runtime;
  const dictionary = new Dictionary(store, memory);
  dictionary.learn(firstValues);
  store.pickOrder.settle();
  const scout = new Scout(system);
  port.on('message', (request: Request) =>
    reply(() => {
      dictionary.decode(request.input, request.definitions);
      const outcome = scout.run(request);
      return { kind: 'done', ...outcome, definitions: dictionary.encode(outcome.output) };
    }),
  );
  return { kind: 'ready' };
});
