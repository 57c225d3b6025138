/** The text of a log, a piece at a time, and as often as it takes. */
import { closeSync, createReadStream, mkdtempSync, openSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addAbortSignal, type Readable } from 'node:stream';
import type { TextDecoder } from 'node:util';
import { Refusal } from '../../engines/evidence.js';
import { decoderFor, fileRefusal } from '../../engines/kit/source.js';
import { writeRefusal } from '../verdict/problem.js';

export const STDIN = '-';
const PIECE_BYTES = 2 ** 18;

export class LogFile {
  /** What a message calls it. */
  readonly name: string;
  /** Undefined for a pipe. */
  readonly bytes: number | undefined;
  private stream: Readable | undefined;
  private pieces: AsyncIterator<Buffer, undefined> | undefined;
  /** An open file with what has been read of a pipe. */
  private copy: number | undefined;

  /** A pipe can be read again only if it `keepsCopy`. Reading ends without a word when `signal` aborts. */
  constructor(
    readonly path: string,
    private readonly keepsCopy: boolean,
    private readonly signal: AbortSignal,
  ) {
    this.name = path === STDIN ? 'stdin' : path;
    try {
      const stats = path === STDIN ? undefined : statSync(path);
      this.bytes = stats?.isFile() ? stats.size : undefined;
    } catch (error) {
      throw fileRefusal(this.name, error);
    }
  }

  get canBeReread(): boolean {
    return this.bytes !== undefined || this.keepsCopy;
  }

  /** From its start. An earlier reading cannot go on after this. */
  async *texts(): AsyncGenerator<string, undefined> {
    let decoder: TextDecoder | undefined;
    for await (const bytes of this.buffers()) yield (decoder ??= decoderFor(bytes)).decode(bytes, { stream: true });
    yield decoder?.decode() ?? '';
  }

  close(): void {
    this.stream?.destroy();
    if (this.copy !== undefined) closeSync(this.copy);
    this.stream = this.pieces = this.copy = undefined;
  }

  private async *buffers(): AsyncGenerator<Buffer> {
    if (this.bytes !== undefined) this.close();
    for (let position = 0; this.copy !== undefined;) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const length = readSync(this.copy, piece, 0, PIECE_BYTES, position);
      if (length === 0) break;
      position += length;
      yield piece.subarray(0, length);
    }
    for (let piece; (piece = await this.nextPiece());) {
      if (this.bytes === undefined && this.keepsCopy) this.keep(piece);
      yield piece;
    }
  }

  private async nextPiece(): Promise<Buffer | undefined> {
    const { path, signal } = this;
    try {
      this.stream ??= addAbortSignal(
        signal,
        path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: PIECE_BYTES }),
      );
      this.pieces ??= this.stream[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
      return (await this.pieces.next()).value;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw fileRefusal(this.name, error);
    }
  }

  private keep(piece: Buffer): void {
    try {
      if (this.copy === undefined) {
        const folder = mkdtempSync(join(tmpdir(), 'rsm-log-'));
        this.copy = openSync(join(folder, 'log'), 'a+', 0o600);
        // An open file needs no name, and without one it cannot be left behind.
        rmSync(folder, { recursive: true, force: true });
      }
      writeFileSync(this.copy, piece);
    } catch (error) {
      throw writeRefusal(`cannot keep a copy of ${this.name}`, error);
    }
  }
}

export function emptiness(logs: LogFile[]): Refusal {
  const names = logs.map(({ name }) => name).join(', ');
  return new Refusal('bad-input', `${names} ${logs.length > 1 ? 'are' : 'is'} empty, so nothing was checked`);
}
