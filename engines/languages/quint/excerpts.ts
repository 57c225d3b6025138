/** Finds the text of each of Quint's syntax trees. It is asked about every one, so it reads each file only once. */
import { resolve } from 'node:path';
import type { Loc } from '@informalsystems/quint/dist/src/ErrorMessage.js';
import type { Excerpt } from '../../core/ir/builder.js';
import type { SourceFile } from '../../kit/source.js';

interface Text {
  source: string;
  /** Quint counts code points, and a string counts two for those at these offsets. */
  wide: number[];
}

export class Excerpts {
  private readonly byName = new Map<string, Text | undefined>();
  private readonly added: (Text & { nextId: bigint })[] = [];

  constructor(private readonly files: SourceFile[]) {}

  /** A declaration that no file holds, with an id that is above all of its own. */
  add(source: string, nextId: bigint): void {
    this.added.push({ ...textOf(source), nextId });
  }

  /** `addedId` is given for a tree within an added declaration. */
  of({ source: name, start, end }: Loc, addedId?: bigint): Excerpt | undefined {
    const text = addedId === undefined ? this.fileCalled(name) : this.added.find(({ nextId }) => addedId < nextId);
    if (!text || !end) return undefined;
    const offsetOf = (codePoints: number): number =>
      text.wide.reduce((offset, at) => offset + Number(at < offset), codePoints);
    return { source: text.source, start: offsetOf(start.index), end: offsetOf(end.index + 1) };
  }

  private fileCalled(name: string): Text | undefined {
    if (!this.byName.has(name)) {
      const file = this.files.find(({ path }) => resolve(path) === resolve(name));
      this.byName.set(name, file && textOf(file.text));
    }
    return this.byName.get(name);
  }
}

function textOf(source: string): Text {
  return { source, wide: Array.from(source.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index) };
}
