/** The command line's two streams. With `--json`, stdout gets exactly one object, whatever happens. */
import type { Problem } from '../../engines/evidence.js';
import { paletteFor, type Palette } from '../report/palette.js';
import { printable } from '../report/text.js';

/** Past this much unwritten output, `--verbose` drops text rather than let a flood fill memory. */
const BACKLOG_BYTES = 8 * 2 ** 20;
const STATUS_EVERY_MS = { live: 100, logged: 10_000 };
const ERASE_LINE = '\r\u001b[K';

export class Output {
  readonly palette: Palette = paletteFor(process.stdout);
  /** Whether a person is watching, so that a line can be redrawn. */
  readonly live: boolean = process.stderr.isTTY && !process.env.CI && process.env.TERM !== 'dumb';
  readonly underGithub: boolean = process.env.GITHUB_ACTIONS === 'true';
  /** Writes the reports of an outcome, whose shape is the running command's, and gives the workflow commands to print. */
  publish: ((outcome: never) => string[]) | undefined;
  /** Set by a command that has something to show when a signal ends it. */
  partial: ((interruption: Problem) => { outcome: object; lines: string[] }) | undefined;
  private finished = false;
  private statusShown = false;
  private lastWritten = performance.now();

  constructor(readonly json: boolean) {}

  /** Lines for people, which move to stderr under `--json`. */
  progress(lines: string[]): void {
    this.write(this.json ? process.stderr : process.stdout, text(lines));
  }

  note(line: string): void {
    this.write(process.stderr, text([printable(line)]));
  }

  warn(warning: string): void {
    this.write(process.stderr, `${paletteFor(process.stderr).yellow('warning')}: ${printable(warning)}\n`);
  }

  /** How far a long task has come: one redrawn line on a terminal, and in a log a plain line now and then. */
  status(line: string): void {
    if (performance.now() - this.lastWritten < STATUS_EVERY_MS[this.live ? 'live' : 'logged']) return;
    const shown = printable(line);
    this.write(process.stderr, this.live ? shown.slice(0, (process.stderr.columns || 80) - 1) : `${shown}\n`);
    this.statusShown = this.live;
  }

  /** An engine's own output, which a spec can write to. */
  readonly raw = (chunk: string): void => {
    if (process.stderr.writableLength > BACKLOG_BYTES) return;
    this.write(process.stderr, chunk.replace(/[^\n\t]+/g, printable));
  };

  /** Prints the outcome, once, and sets the exit code. */
  finish(outcome: { exitCode: number }, render: () => string[], stream: NodeJS.WriteStream = process.stdout): void {
    if (this.finished) return;
    const shown = this.json ? `${JSON.stringify(outcome, null, 2)}\n` : text(render());
    // Taken away while it runs: if it throws, that error becomes the outcome, and must not fail in the same way.
    const { publish } = this;
    this.publish = undefined;
    const commands = publish?.(outcome as never) ?? [];
    this.publish = publish;
    if (commands.length > 0) (this.json ? process.stderr : process.stdout).write(text(commands));
    this.finished = true;
    process.exitCode = outcome.exitCode;
    this.write(this.json ? process.stdout : stream, shown);
  }

  /** Makes way for another outcome, under `--watch`. */
  reopen(): void {
    this.finished = false;
  }

  private write(stream: NodeJS.WriteStream, content: string): void {
    if (this.statusShown) process.stderr.write(ERASE_LINE);
    this.statusShown = false;
    this.lastWritten = performance.now();
    stream.write(this.underGithub ? withoutCommands(content) : content);
  }
}

/** GitHub's runner obeys these in a log, whoever wrote them. The escapes are JSON's, so JSON keeps its meaning. */
function withoutCommands(content: string): string {
  return content.replace(/^(\s*):(?=:)/gm, '$1\\u003a').replaceAll('##[', '#\\u0023[');
}

function text(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
