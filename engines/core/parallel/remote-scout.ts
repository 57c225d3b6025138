/** The main thread's end of a worker. The search never yields to the event loop, so replies are fetched, not awaited. */
import { createRequire } from 'node:module';
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Memory } from '../memory.js';
import type { ValueStore } from '../values/store.js';
import { SMALL } from '../values/value.js';
import { Dictionary } from './dictionary.js';
import type { Reply, Request, Setup } from './messages.js';
import type { Batch, Outcome } from './scout.js';

/** A recursive operator may go deep. A worker whose stack overflows leaves the state to the main thread. */
const STACK_MEGABYTES = 4;
/** Half of what V8 would give each thread for its new objects. */
const YOUNG_MEGABYTES = 24;

export class RemoteScout {
  stage: 'starting' | 'ready' | 'gone' = 'starting';
  /** What to do with each reply that is still to come. */
  private readonly awaited: ((outcome: Outcome) => void)[] = [];
  private readonly dictionary: Dictionary;
  private readonly worker: Worker;
  private readonly port: MessagePort;

  constructor(store: ValueStore, memory: Memory, setup: Omit<Setup, 'port' | 'firstValues'>) {
    const dictionary = (this.dictionary = new Dictionary(store, memory));
    const early = new Int32Array(store.isUntyped ? 0 : store.pickOrder.firstLate - SMALL).map((_, at) => SMALL + at);
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    this.worker = new Worker(createRequire(import.meta.url).resolve('#search-worker'), {
      workerData: { ...setup, port: port2, firstValues: dictionary.encode(early) } satisfies Setup,
      transferList: [port2],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES, maxYoungGenerationSizeMb: YOUNG_MEGABYTES },
      execArgv: [],
    });
    // This comes only after the search, which has by then done the batches of a worker that died.
    this.worker.on('error', () => undefined).unref();
  }

  get batchesInHand(): number {
    return this.awaited.length;
  }

  /** The batch's input is the worker's from now on, and is of no use afterwards. */
  send(batch: Batch, onReply: (outcome: Outcome) => void): void {
    this.port.postMessage({ ...batch, definitions: this.dictionary.encode(batch.input) } satisfies Request);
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
        this.dictionary.decode(reply.output, reply.definitions);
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
