/** The command line's two streams. With `--json`, stdout gets exactly one object, whatever happens. */
import { paletteFor, type Palette } from '../report/palette.js';
import { printable } from '../report/text.js';

/** Past this much unwritten output, `--verbose` drops text rather than let a flood fill memory. */
const BACKLOG_BYTES = 8 * 2 ** 20;

export class Output {
  readonly palette: Palette = paletteFor(process.stdout);
  private finished = false;

  constructor(readonly json: boolean) {}

  /** Lines for people, which move to stderr under `--json`. */
  progress(lines: string[]): void {
    (this.json ? process.stderr : process.stdout).write(text(lines));
  }

  warn(warning: string): void {
    process.stderr.write(`${paletteFor(process.stderr).yellow('warning')}: ${printable(warning)}\n`);
  }

  /** An engine's own output, which a spec can write to. */
  readonly raw = (chunk: string): void => {
    if (process.stderr.writableLength > BACKLOG_BYTES) return;
    process.stderr.write(chunk.replace(/[^\n\t]+/g, printable));
  };

  /** Prints the outcome, once, and sets the exit code. */
  finish(outcome: { exitCode: number }, render: () => string[], stream: NodeJS.WriteStream = process.stdout): void {
    if (this.finished) return;
    const shown = this.json ? `${JSON.stringify(outcome, null, 2)}\n` : text(render());
    this.finished = true;
    process.exitCode = outcome.exitCode;
    (this.json ? process.stdout : stream).write(shown);
  }
}

function text(lines: string[]): string {
  return lines.map((line) => `${line}\n`).join('');
}
