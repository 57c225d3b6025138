/** The process that searches: a request on each line of stdin, progress on stdout, and each reply in the file that is named. */
import { writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Progress } from '../../core/search/breadth-first.js';
import { answer } from './answer.js';
import { DONE, progressLine, type Request } from './protocol.js';

const REPORT_EVERY_MS = 200;

let reported = -Infinity;

function report(progress: Progress): void {
  if (performance.now() - reported < REPORT_EVERY_MS) return;
  reported = performance.now();
  writeSync(1, `${progressLine(progress)}\n`);
}

// Quint's parser prints now and then.
console.log = console.debug = () => undefined;

createInterface(process.stdin).on('line', (line) => {
  writeFileSync(process.argv[2]!, JSON.stringify(answer(JSON.parse(line) as Request, report)));
  writeSync(1, `${DONE}\n`);
});
