/** Streams the fields of a protobuf message that can be far larger than memory should grow. */
import { createReadStream } from 'node:fs';
import protobuf, { type Reader } from 'protobufjs/minimal.js';

/** By field number, what reads a value of that field. Other fields are skipped. */
export type FieldReaders = Partial<Record<number, (reader: Reader) => unknown>>;

export function readMessage(message: Uint8Array, fields: FieldReaders): void {
  const reader = protobuf.Reader.create(message);
  while (reader.pos < reader.len) {
    const tag = reader.uint32();
    const read = fields[tag >>> 3];
    if (read) read(reader);
    else reader.skipType(tag & 7);
  }
}

/** Visits each string or message of one repeated field of the message in a file. Throws if the file is damaged. */
export async function forEachEntry(path: string, field: number, visit: (entry: Buffer) => void): Promise<void> {
  let pending = Buffer.alloc(0);
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) {
    pending = Buffer.concat([pending, chunk as Buffer]);
    const { entries, end } = wholeEntriesIn(pending, field);
    entries.forEach(visit);
    pending = pending.subarray(end);
  }
  if (pending.length > 0) throw new SyntaxError(`${path} is cut short`);
}

/** The last field of a chunk may go on in the next one. `end` is where that field starts. */
function wholeEntriesIn(chunk: Buffer, field: number): { entries: Buffer[]; end: number } {
  const reader = protobuf.Reader.create(chunk);
  const entries: Buffer[] = [];
  let end = 0;
  try {
    for (; end < reader.len; end = reader.pos) {
      const tag = reader.uint32();
      if (tag >>> 3 === field) entries.push(reader.bytes() as Buffer);
      else reader.skipType(tag & 7);
    }
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return { entries, end };
}
