import { createReadStream } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { isObject } from '../../engines/kit/json.js';
import { fileRefusal } from '../../engines/kit/source.js';
import { isTorn } from './append.js';
import { BEFORE_THE_FIRST, readLink, type Head, type Link } from './link.js';

export interface Verification {
  ok: boolean;
  /** This and the last hash cover the entries before any broken one. */
  entryCount: number;
  lastHash: string;
  /** A line number, from 0. */
  brokenAt: number | null;
  cause: string | null;
  /** The entries that rsm did not observe itself. */
  assertedByCaller: number;
  /** The `seq` of each entry that keeps a torn write. */
  tornWrites: number[];
}

const TORN = 'it is a torn write: the file ends in the middle of it';

/** `heads` are hashes that the chain is known to have reached: only they can show a chain cut short. */
export async function verifyChain(file: string, heads: string[] = []): Promise<Verification> {
  const first = await readChain(file, heads);
  // A write that is under way looks torn for a moment.
  return first.cause === TORN ? setTimeout(200).then(() => readChain(file, heads)) : first;
}

async function readChain(file: string, heads: string[]): Promise<Verification> {
  let last: Head = BEFORE_THE_FIRST;
  const missing = new Set(heads.filter((hash) => hash !== last.hash));
  let [line, assertedByCaller] = [0, 0];
  const tornWrites: number[] = [];
  const outcome = (cause: string | null): Verification => ({
    ok: cause === null,
    entryCount: last.seq + 1,
    lastHash: last.hash,
    brokenAt: cause === null ? null : line,
    cause,
    assertedByCaller,
    tornWrites,
  });

  for await (const { text, ended } of linesOf(file)) {
    const link = text.trim() ? following(last, text) : undefined;
    if (typeof link === 'string') return outcome(!ended && isTorn(text) ? TORN : link);
    line++;
    if (!link) continue;
    last = link;
    missing.delete(link.hash);
    const entry = isObject(link.entry) ? link.entry : {};
    if (entry.asserted_by !== 'rsm') assertedByCaller++;
    else if (entry.phase === 'torn_write') tornWrites.push(link.seq);
  }
  const [head] = missing;
  return outcome(head === undefined ? null : `the chain was cut short or rewritten: no entry has the hash ${head}`);
}

/** The link, or what is wrong with it. */
function following(previous: Head, text: string): Link | string {
  try {
    const link = readLink(text);
    if (link.seq !== previous.seq + 1) return `its seq is ${link.seq}, not ${previous.seq + 1}`;
    return link.prev_hash === previous.hash ? link : 'its prev_hash is not the hash of the entry before it';
  } catch (error) {
    return (error as Error).message;
  }
}

async function* linesOf(file: string): AsyncGenerator<{ text: string; ended: boolean }> {
  let pending = '';
  try {
    for await (const chunk of createReadStream(file, 'utf8')) {
      const [first = '', ...others] = (chunk as string).split('\n');
      const lines = [pending + first, ...others];
      pending = lines.pop() ?? '';
      for (const text of lines) yield { text, ended: true };
    }
  } catch (error) {
    throw fileRefusal(file, error);
  }
  if (pending) yield { text: pending, ended: false };
}
