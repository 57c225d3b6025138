/** The process that searches. A sweep keeps it for spec after spec, since loading Quint takes longer than a small search. */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { Job } from '../../checker.js';
import { combine, type Evidence } from '../../evidence.js';
import type { Host, Run } from '../../host.js';
import { abnormalEnd, MORE_HEAP, TIMED_OUT, unrecognised } from '../../kit/endings.js';
import { readJsonObject } from '../../kit/json.js';
import { bytesIn, memoryLimit } from '../../kit/memory.js';
import { DONE, progressIn, type Request } from './protocol.js';
import { sampledBy } from './sampling.js';

const TITLE = 'The built-in checker';
const POLL_MS = 50;
/** The search watches its own memory. V8's limit lies beyond that, and ends one evaluation that grows without end. */
const BYTES_BESIDE_SEARCH = 2 ** 26;
/**
 * A search runs much code only for a moment, and the V8 of Node 20 would spend half of a short one optimising it. And
 * since the first values are mostly kept, it would put all later ones among the old, which are slow to collect.
 */
const TUNING = process.versions.node.startsWith('20.')
  ? ['--interrupt-budget=600000', '--no-allocation-site-pretenuring']
  : [];
/** A search makes many values that die young. Room for them counts against the heap, so a small one gets none. */
const SMALLEST_HEAP_WITH_NURSERY_MB = 1024;

export async function searchApart(job: Job, request: Request): Promise<Evidence> {
  const lease = await job.services?.lease(`builtin ${String(job.heap)}`, (host) =>
    Promise.resolve(new Searcher(host, job.heap)),
  );
  const searcher = lease?.service ?? new Searcher(job, job.heap);
  try {
    return await searcher.ask({ ...request, heap: job.heap }, job);
  } finally {
    await (lease ? lease.release(searcher.isIdle) : searcher.end());
  }
}

class Searcher {
  isIdle = true;
  private readonly requests = new PassThrough();
  private readonly replyFile: string;
  private readonly threadsFile: string;
  private threads: number | undefined;
  private readonly ended: Promise<Run>;
  private onLine: (line: string) => void = () => undefined;

  constructor(host: Host, heap: string | undefined) {
    const mebibytes = Math.floor((heap ? bytesIn(heap) + BYTES_BESIDE_SEARCH : 0.8 * memoryLimit()) / 2 ** 20);
    let unfinished = '';
    this.replyFile = join(host.workspace.root, 'reply');
    this.threadsFile = join(host.workspace.root, 'threads');
    this.ended = host.run({
      program: process.execPath,
      args: [
        `--max-old-space-size=${mebibytes}`,
        // A recursive operator may go deep, and this is half of the stack that Linux and macOS give a process.
        '--stack-size=4000',
        ...TUNING,
        ...(mebibytes < SMALLEST_HEAP_WITH_NURSERY_MB ? [] : ['--min-semi-space-size=16']),
        createRequire(import.meta.url).resolve('#builtin-child'),
        this.replyFile,
        this.threadsFile,
      ],
      input: this.requests,
      // Node would read the certificates as it starts.
      env: { NODE_OPTIONS: undefined, NODE_EXTRA_CA_CERTS: undefined },
      watch: (text) => {
        const lines = (unfinished + text).split('\n');
        unfinished = lines.pop() ?? '';
        for (const line of lines) this.onLine(line);
      },
    });
    // A sweep stops it by a signal, when nobody is asking.
    this.ended.catch(() => undefined);
  }

  async ask(request: Request, { proceed, cores }: Job): Promise<Evidence> {
    let soFar: Evidence = {};
    const done = new Promise<typeof DONE>((resolve) => {
      this.onLine = (line) => (line === DONE ? resolve(DONE) : (soFar = progressIn(line) ?? soFar));
    });
    this.isIdle = false;
    this.allowThreads(cores());
    this.requests.write(`${JSON.stringify(request)}\n`);
    let end: Run | typeof DONE | undefined;
    do {
      end = await Promise.race([done, this.ended, setTimeout(POLL_MS, undefined, { ref: false })]);
      if (!end) this.allowThreads(cores());
    } while (
      !end &&
      (await proceed({ states: soFar.distinctStates ?? soFar.simulation?.steps ?? 0, phase: soFar.extent?.phase }))
    );

    if (end === DONE) {
      this.isIdle = true;
      return (
        readJsonObject(this.replyFile) ?? {
          failure: { reason: 'output-unrecognised', message: `${TITLE} left no result` },
        }
      );
    }
    const ending = end
      ? (abnormalEnd(TITLE, end, MORE_HEAP) ?? { failure: unrecognised(`${TITLE} left no result`, end) })
      : { gaps: [TIMED_OUT] };
    return combine(request.sampling && sampledBy(request.sampling), ending, soFar);
  }

  private allowThreads(count: number): void {
    if (count !== this.threads) writeFileSync(this.threadsFile, String((this.threads = count)));
  }

  /** One that is still searching is ended by the limit or the signal that ended its job. */
  async end(): Promise<void> {
    this.requests.end();
    await this.ended;
  }
}
