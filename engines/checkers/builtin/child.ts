/** The process that searches: a request on each line of stdin, progress on stdout, and each reply in the file that is named. */
import { writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Evidence } from '../../evidence.js';
import { answer } from './answer.js';
import { DONE, progressLine, type Request } from './protocol.js';

function report(soFar: Evidence): void {
  // Unlike one write, this goes on until a long line is out.
  writeFileSync(1, `${progressLine(soFar)}\n`);
}

// Quint's parser prints now and then.
console.log = console.debug = () => undefined;

createInterface(process.stdin).on('line', (line) => {
  writeFileSync(process.argv[2]!, JSON.stringify(answer(JSON.parse(line) as Request, report)));
  writeSync(1, `${DONE}\n`);
});
