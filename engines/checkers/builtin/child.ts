/** The process that searches: a request on each line of stdin, progress on stdout, and each reply in the file that is named. */
import { readFileSync, writeFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Evidence } from '../../evidence.js';
import { answer } from './answer.js';
import { DONE, progressLine, type Request } from './protocol.js';

const [replyFile, threadsFile] = process.argv.slice(2) as [string, string];

/** A sweep frees cores as its other specs end, and a search reads no line of stdin, so their number is in a file. */
const threads = (): number => Number(readFileSync(threadsFile, 'utf8')) || 1;

function report(soFar: Evidence): void {
  // Unlike one write, this goes on until a long line is out.
  writeFileSync(1, `${progressLine(soFar)}\n`);
}

// Quint's parser prints now and then.
console.log = console.debug = () => undefined;

createInterface(process.stdin).on('line', (line) => {
  writeFileSync(replyFile, JSON.stringify(answer(JSON.parse(line) as Request, report, threads)));
  writeSync(1, `${DONE}\n`);
});
