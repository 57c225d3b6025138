// How long `rsm explore` takes to answer a step: from the line on its stdin to the next state's list on its stdout.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT } from './measure.js';

const STEPS = 200;
const MODELS = ['pool-1e6.qnt', 'pool-1e7.qnt', 'Pool1e6.tla', 'commit.qnt', 'paxos.qnt'];
const specs =
  process.argv.length > 2 ? process.argv.slice(2) : MODELS.map((name) => join(ROOT, 'bench', 'models', name));

for (const spec of specs) {
  const child = execa(process.execPath, [join(ROOT, 'bin', 'rsm.js'), 'explore', spec], { buffer: false });
  const chunks = child.stdout.setEncoding('utf8')[Symbol.asyncIterator]();
  /** The echo of `help` shows that the answer before it is whole. */
  const ask = async (command) => {
    child.stdin.write(`${command}\nhelp\n`);
    let text = '';
    while (!text.endsWith('help, quit\n')) text += (await chunks.next()).value ?? assert.fail(text);
    return text;
  };

  const times = [];
  let [seed, shown] = [1, await ask('')];
  while (times.length < STEPS) {
    const listed = shown.match(/^ +\d+ {2}/gm)?.length;
    seed = (seed * 48271) % 2147483647;
    const started = performance.now();
    shown = await ask(listed ? 1 + (seed % listed) : 'back');
    times.push(performance.now() - started);
  }
  child.stdin.end();
  while (!(await chunks.next()).done);
  await child;
  const [median, slowest] = [STEPS / 2, -1].map((at) =>
    times
      .toSorted((a, b) => a - b)
      .at(at)
      .toFixed(1),
  );
  const name = spec.split('/').at(-1);
  console.log(`A step of explore on ${name}: ${median} ms, and ${slowest} ms at most in ${STEPS} (target: 100 ms)`);
}
