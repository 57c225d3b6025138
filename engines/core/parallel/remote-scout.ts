/** The main thread's end of a worker. The search never yields to the event loop, so replies are fetched, not awaited. */
import { createRequire } from 'node:module';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Memory } from '../memory.js';
import type { ValueStore } from '../values/store.js';
import { SMALL } from '../values/value.js';
import { Dictionary } from './dictionary.js';
import type { Reply, Request, Setup } from './messages.js';
import type { Batch, Expansion } from './scout.js';

/** A recursive operator may go deep. A worker whose stack overflows leaves the state to the main thread. */
const STACK_MEGABYTES = 4;

export class RemoteScout {
  readonly dictionary: Dictionary;
  stage: 'starting' | 'ready' | 'gone' = 'starting';
  /** What to do with each reply that is still to come. */
  readonly awaited: ((expansion: Expansion) => void)[] = [];
  private readonly worker: Worker;
  private readonly port: MessagePort;

  constructor(store: ValueStore, memory: Memory, setup: Omit<Setup, 'port' | 'firstValues'>) {
    const dictionary = (this.dictionary = new Dictionary(store, memory));
    if (!store.isUntyped) for (let code = SMALL; code < store.pickOrder.firstLate; code++) dictionary.wordFor(code);
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(createRequire(import.meta.url).resolve('#search-worker'), {
      workerData: { ...setup, port: port2, firstValues: dictionary.takeDefinitions() } satisfies Setup,
      transferList: [port2],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
      execArgv: [],
    });
    // This comes only after the search, which has by then done the batches of a worker that died.
    this.worker.on('error', () => undefined).unref();
  }

  /** Translates the batch's rows in place. */
  send(batch: Batch, width: number, onReply: (expansion: Expansion) => void): void {
    const { dictionary } = this;
    const { rows, count } = batch;
    for (let at = 0; at < count * width; at++) rows[at] = dictionary.wordFor(rows[at]!);
    this.port.postMessage({ ...batch, definitions: dictionary.takeDefinitions() } satisfies Request);
    this.awaited.push(onReply);
  }

  /** Takes in the replies that have come. */
  receive(): void {
    while (this.stage !== 'gone') {
      const reply = receiveMessageOnPort(this.port)?.message as Reply | undefined;
      if (!reply) return;
      if (reply.kind === 'crashed') throw new Error('a thread of the search failed', { cause: reply.error });
      if (reply.kind === 'ready') this.stage = 'ready';
      else if (reply.kind === 'out-of-memory') this.stop();
      else {
        this.dictionary.learn(reply.definitions);
        this.awaited.shift()!(reply);
      }
    }
  }

  stop(): void {
    this.stage = 'gone';
    this.port.close();
    void this.worker.terminate();
  }
}
