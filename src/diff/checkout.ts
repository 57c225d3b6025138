/**
 * A repository's files as they were at a git ref, in a scratch folder. Git is only asked to list and to print, so the
 * working tree and the index stay as they are, and no hook or filter runs.
 */
import { existsSync, mkdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Refusal } from '../../engines/evidence.js';
import { isAuxiliary, languageOf } from '../../engines/registry.js';
import { bytesFrom } from '../run/process.js';
import { Scratch } from '../run/workspace.js';

/** What a TLA+ spec may read as data, besides JSON. */
const DATA = /\.(ndjson|jsonl|csv|txt)$/i;
const [LINK, SUBMODULE] = ['120000', '160000'];

interface Entry {
  mode: string;
  object: string;
  /** Absolute, in the working tree. */
  path: string;
}

export class Checkout {
  private readonly scratch = new Scratch();

  private constructor(
    readonly ref: string,
    /** The top of the working tree. */
    private readonly top: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Of the repository that holds the path, which need not exist. Throws a Refusal if there is no such repository or ref. */
  static async at(
    ref: string,
    path: string,
    { signal, isConfined }: { signal?: AbortSignal; isConfined: boolean },
  ): Promise<Checkout> {
    const found = await git(nearestFolder(path), ['rev-parse', '--show-toplevel'], signal);
    if (found.failure !== undefined) {
      throw new Refusal('bad-input', `--base needs a git repository, and ${path} is in none that git can read`, {
        advice: `Git says: ${found.failure}\nTo compare two files or folders, name both: rsm diff <old> <new>`,
      });
    }
    const top = realpathSync(found.stdout.toString().replace(/\n$/, ''));
    const commit = await git(top, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`], signal);
    // A range or an exclusion is printed in another form.
    const object = /^[\da-f]+(?=\n$)/.exec(commit.stdout.toString())?.[0];
    if (object === undefined) {
      throw new Refusal('bad-usage', `--base: the repository has no commit "${ref}"`, {
        advice: 'Give a branch, a tag or a commit. In a shallow clone, fetch it first.',
      });
    }
    const checkout = new Checkout(ref, top, signal);
    try {
      await checkout.fill(object, realPathOf(path), isConfined);
      return checkout;
    } catch (error) {
      checkout.remove();
      throw error;
    }
  }

  /** Where a path of the working tree lies in the copy. */
  pathOf(path: string): string {
    return join(this.scratch.root, realPathOf(path));
  }

  /** The same for a file or folder that the ref has. Anything else is taken as it is now. */
  thenOrNow(path: string): string {
    return isWithin(this.top, realPathOf(path)) && existsSync(this.pathOf(path)) ? this.pathOf(path) : path;
  }

  /** The path in the working tree of one in the copy. */
  originalOf(path: string): string {
    return path.slice(this.scratch.root.length);
  }

  /** The text with each path of the copy as git would name it: `main:specs/a.qnt`. */
  withRef(text: string): string {
    const { root } = this.scratch;
    return text.replaceAll(join(root, this.top) + sep, () => `${this.ref}:`).replaceAll(root, '');
  }

  remove(): void {
    this.scratch.remove();
  }

  private async fill(commit: string, target: string, isConfined: boolean): Promise<void> {
    const near = nearestFolder(target);
    const isRead = ({ mode, path }: Entry): boolean =>
      mode === LINK || Boolean(languageOf(path)) || isAuxiliary(path) || (DATA.test(path) && isWithin(near, path));
    this.scratch.folder(this.top);
    const links = await this.copy(this.top, commit, isRead);

    // What git ignores, such as a library that was downloaded, is the same for both versions.
    const ignored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
    for (const name of isConfined ? [] : await this.listed(this.top, ignored))
      links.set(resolve(this.top, name), resolve(this.top, name));
    // Links come last, and their folders first, so that nothing is ever written through one.
    for (const path of links.keys()) mkdirSync(join(this.scratch.root, dirname(path)), { recursive: true });
    for (const [path, leadsTo] of links) {
      const isBelowLink = foldersAbove(path).some((folder) => links.has(folder));
      const place = join(this.scratch.root, path);
      if (!isBelowLink && !existsSync(place)) symlinkSync(leadsTo, place);
    }
  }

  /** Writes the files, and gives where each link is to lead. */
  private async copy(folder: string, commit: string, isRead: (entry: Entry) => boolean): Promise<Map<string, string>> {
    const entries = (await this.listed(folder, ['ls-tree', '-r', '-z', '--full-tree', commit])).flatMap((line) => {
      const [, mode = '', object = '', name = ''] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) ?? [];
      return name.split('/').includes('..') ? [] : { mode, object, path: join(folder, name) };
    });
    const files = entries.filter((entry) => entry.mode !== SUBMODULE && isRead(entry));
    const contents = await this.printed(
      folder,
      ['cat-file', '--batch'],
      files.map(({ object }) => `${object}\n`).join(''),
    );
    const links = new Map<string, string>();
    let at = 0;
    for (const { mode, path } of files) {
      const start = contents.indexOf('\n', at) + 1;
      const size = Number(contents.toString('utf8', at, start).split(' ')[2]);
      if (Number.isNaN(size))
        throw new Refusal('bad-input', `the repository lacks ${relative(this.top, path)} of ${this.ref}`);
      const content = contents.subarray(start, start + size);
      at = start + size + 1;
      if (mode !== LINK) {
        this.scratch.write(path, content);
        continue;
      }
      const written = content.toString();
      const leadsTo = resolve(dirname(path), written);
      links.set(
        path,
        !isWithin(this.top, leadsTo) ? leadsTo : isAbsolute(written) ? join(this.scratch.root, leadsTo) : written,
      );
    }
    for (const { mode, object, path } of entries) {
      if (mode !== SUBMODULE || !existsSync(join(path, '.git'))) continue;
      // One that lacks the commit is left out, and a spec that imports from it says so.
      if ((await git(path, ['cat-file', '-e', object], this.signal)).failure !== undefined) continue;
      for (const [link, leadsTo] of await this.copy(path, object, isRead)) links.set(link, leadsTo);
    }
    return links;
  }

  private async listed(folder: string, args: string[]): Promise<string[]> {
    return (await this.printed(folder, args)).toString().split('\0').slice(0, -1);
  }

  private async printed(folder: string, args: string[], input?: string): Promise<Buffer> {
    const { stdout, failure } = await git(folder, args, this.signal, input);
    if (failure !== undefined) throw new Refusal('bad-input', `git cannot read ${this.ref}: ${failure}`);
    return stdout;
  }
}

function git(cwd: string, args: string[], signal?: AbortSignal, input?: string): ReturnType<typeof bytesFrom> {
  // A git hook that runs rsm has these set for its own folder.
  const env = { GIT_OPTIONAL_LOCKS: '0', GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  return bytesFrom({ program: 'git', args: ['-c', 'core.fsmonitor=false', ...args], cwd, env, input }, signal);
}

function isWithin(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== '..';
}

function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function nearestFolder(path: string): string {
  return [resolve(path), ...foldersAbove(resolve(path))].find(isFolder) ?? sep;
}

/** With the links among its folders followed. It need not exist. */
function realPathOf(path: string): string {
  return isFolder(path) ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));
}
