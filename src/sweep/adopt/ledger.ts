/** Adds models to a project file, and leaves the rest of its text as it is. */
import { readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { applyEdits, findNodeAtLocation, modify, parse, parseTree, type Node } from 'jsonc-parser';
import { Refusal } from '../../../engines/evidence.js';
import { pathTo } from '../../../engines/kit/path.js';
import { fileRefusal, isFile } from '../../../engines/kit/source.js';
import { byLabel } from '../../verdict/label.js';
import type { Adopted, Entry } from './types.js';

/** Each save writes the whole file, so the pause after it grows with its cost. */
const PAUSE_PER_SAVE = 20;
const LISTS = ['properties', 'actions'];

interface Item {
  lines: string[];
  comments: string[];
}

export class Ledger {
  private base: string;
  private onDisk: string | undefined;
  private added: Adopted[] = [];
  /** The models that someone else has listed meanwhile. */
  private foreign = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private pauseMs = 0;
  private waiting: Adopted[] = [];

  /** `timeoutMs` goes only into a new file: in an old one it would change the limit of the models there. */
  constructor(
    readonly path: string,
    timeoutMs: number | undefined,
  ) {
    this.onDisk = this.read();
    this.base = this.onDisk ?? newFile(timeoutMs);
  }

  addLibraries(paths: string[]): void {
    const items = paths.map((path) => ({ lines: [JSON.stringify(this.portable(path))], comments: [] }));
    this.base = appended(this.base, 'lib', items);
  }

  /** Makes the `found` of these items of `models` their `expect`. It comes before anything is added. */
  accept(indexes: number[]): void {
    if (this.read() !== this.onDisk) throw new Refusal('bad-config', `${this.path} was edited meanwhile; adopt again`);
    const root = parseTree(this.base.replace(/^\uFEFF/, ' '));
    const edits = [...new Set(indexes)].flatMap((index) => {
      const key = root && findNodeAtLocation(root, ['models', index, 'found'])?.parent?.children?.[0];
      return key ? { offset: key.offset, length: key.length, content: '"expect"' } : [];
    });
    this.base = applyEdits(this.base, edits);
  }

  /** Saves soon, so that even a killed run loses little more than the models that are running. */
  add(models: Adopted[]): void {
    this.waiting.push(...models);
    this.timer ??= setTimeout(() => this.saveIfPossible(), this.pauseMs);
  }

  /** A failure is left for the last save to report. */
  saveIfPossible(): void {
    try {
      this.save();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  save(): void {
    const started = performance.now();
    clearTimeout(this.timer);
    this.timer = undefined;
    const current = this.read();
    // Someone edited it meanwhile, and their text holds what was added so far.
    if (current !== undefined && current !== this.onDisk) {
      [this.base, this.onDisk, this.added, this.foreign] = [current, current, [], this.keysIn(current)];
    }
    const added = [...this.added, ...this.waiting.filter(({ entry }) => !this.foreign.has(keyOf(entry, '.')))];
    const items = added.toSorted((a, b) => byLabel(a.entry, b.entry)).map((each) => this.itemOf(each));
    const text = appended(this.base, 'models', items);
    if (text !== current) this.write(text);
    [this.onDisk, this.added, this.waiting] = [text, added, []];
    this.pauseMs = PAUSE_PER_SAVE * (performance.now() - started);
  }

  private keysIn(text: string): Set<string> {
    const { models } = (parse(text.replace(/^\uFEFF/, '')) ?? {}) as { models?: unknown };
    const entries = (Array.isArray(models) ? models : []) as (Entry | null)[];
    return new Set(entries.flatMap((entry) => (entry ? keyOf(entry, dirname(this.path)) : [])));
  }

  private itemOf({ entry, review }: Adopted): Item {
    const { spec, config, skip } = entry;
    const folder = dirname(this.path) + sep;
    const members = Object.entries({
      ...entry,
      spec: this.portable(spec),
      config: config && this.portable(config),
      skip: folder === `.${sep}` ? skip : skip?.replaceAll(folder, ''),
    }).flatMap(([key, value]) => (value === undefined ? [] : { key, text: `"${key}": ${inline(value)}` }));
    // Each list has a line of its own, so that a change to it is plain in a diff.
    const rows = [
      members.flatMap(({ key, text }) => (LISTS.includes(key) ? [] : text)).join(', '),
      ...members.flatMap(({ key, text }) => (LISTS.includes(key) ? text : [])),
    ];
    const lines = rows.map((row, at) => `${at === 0 ? '{' : ' '} ${row}${at < rows.length - 1 ? ',' : ' }'}`);
    return { lines, comments: review.map((each) => `Review: ${each}`) };
  }

  private portable(path: string): string {
    return pathTo(dirname(this.path), path).replaceAll(sep, '/') || '.';
  }

  private read(): string | undefined {
    return isFile(this.path) ? readFileSync(this.path, 'utf8') : undefined;
  }

  private write(text: string): void {
    const target = isFile(this.path) ? realpathSync(this.path) : this.path;
    const draft = `${target}.${process.pid}.tmp`;
    try {
      writeFileSync(draft, text, { mode: statSync(target, { throwIfNoEntry: false })?.mode });
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw fileRefusal(this.path, error);
    }
  }
}

function keyOf({ spec, config, name }: Entry, folder: string): string {
  return JSON.stringify([name, ...[spec, config].map((path) => typeof path === 'string' && resolve(folder, path))]);
}

function inline(value: string | number | boolean | string[]): string {
  return Array.isArray(value) ? `[${value.map(inline).join(', ')}]` : JSON.stringify(value);
}

function newFile(timeoutMs: number | undefined): string {
  return [
    '// What `rsm verify-all` expects of each model. `rsm adopt` adds new ones, and never changes one that is here.',
    '// "found" is a verdict that nobody has accepted. Mend the spec, or rename that key to "expect".',
    '{',
    timeoutMs === undefined ? '  "format": 1' : `  "format": 1,\n  "timeout": "${timeoutMs / 1000}s"`,
    '}\n',
  ].join('\n');
}

/** The text with these at the end of a top-level list, which is made if it is missing. */
function appended(text: string, key: string, items: Item[]): string {
  if (items.length === 0) return text;
  if (text.startsWith('\uFEFF')) return `\uFEFF${appended(text.slice(1), key, items)}`;
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const root = parseTree(text);
  const list = root && findNodeAtLocation(root, [key]);
  if (root?.type !== 'object' || text.includes('\0') || (list && list.type !== 'array')) {
    throw new Refusal(
      'bad-config',
      `the project file is not UTF-8 JSON with a list of "${key}", so it cannot be added to`,
    );
  }
  if (!list) {
    const formattingOptions = { eol, insertSpaces: indent !== '\t', tabSize: indent.length, keepLines: true };
    return appended(applyEdits(text, modify(text, [key], [], { formattingOptions })), key, items);
  }

  const lines = items.flatMap(({ lines: own, comments }, index) => [
    ...comments.map((comment) => `// ${comment.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ')}`),
    ...own.map((line, at) => (at === own.length - 1 && index < items.length - 1 ? `${line},` : line)),
  ]);
  const endOf = ({ offset, length }: Node): number => offset + length;
  const [last, closer] = [list.children?.at(-1), endOf(list) - 1];
  const start = text.slice(0, closer).trimEnd().length;
  const content = lines.map((line) => eol + indent + indent + line).join('') + eol + indent;
  const grown = applyEdits(text, [{ offset: start, length: closer - start, content }]);
  return last ? applyEdits(grown, [{ offset: endOf(last), length: 0, content: ',' }]) : grown;
}
