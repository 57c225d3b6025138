/** The lines of stdin, as they come. A caller that stops early lets go of it, so that its writer cannot keep rsm waiting. */
import { createInterface, type Completer } from 'node:readline';
import type { TextDecoder } from 'node:util';
import { Refusal } from '../../engines/evidence.js';
import { decoderFor } from '../../engines/kit/source.js';
import { Lines, LONGEST_LINE } from '../conform/lines.js';

export async function* pipedLines(): AsyncGenerator<string, void> {
  const lines = new Lines();
  let decoder: TextDecoder | undefined;
  for await (const bytes of process.stdin as AsyncIterable<Buffer>) {
    const text = (decoder ??= decoderFor(bytes)).decode(bytes, { stream: true });
    if (text.includes('\0') || lines.unfinished.length > LONGEST_LINE)
      throw new Refusal('bad-input', 'stdin does not hold lines of text');
    yield* lines.add(text);
  }
  yield lines.unfinished;
}

/** From a person at a terminal, who gets a prompt, a history and completion. */
export async function* typedLines(output: NodeJS.WriteStream, completer: Completer): AsyncGenerator<string, void> {
  const reader = createInterface({ input: process.stdin, output, prompt: '\n> ', completer });
  const state = { isOpen: true };
  reader.on('close', () => (state.isOpen = false));
  // Ctrl-C drops a line that has been begun, and interrupts rsm only on an empty one.
  reader.on('SIGINT', () =>
    reader.line ? reader.write(null, { ctrl: true, name: 'u' }) : process.kill(process.pid, 'SIGINT'),
  );
  try {
    reader.prompt();
    for await (const line of reader) {
      yield line;
      if (state.isOpen) reader.prompt();
    }
  } finally {
    reader.close();
  }
}
