// A driver for lock.qnt. Its arguments name its oddities.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const has = (oddity) => process.argv.includes(oddity);

// Each has a process group of its own. One has lost its environment too, and holds the driver's pipes.
for (const options of has('children') ? [{ stdio: 'ignore' }, { stdio: 'inherit', env: {} }] : []) {
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], { detached: true, ...options });
  appendFileSync('children', `${child.pid}\n`);
  child.unref();
}

let holder;
function answer({ op, action, picks }) {
  if (has('throws') && action === 'release' && picks.node === 'n2') throw new Error('no such lease');
  if (op === 'reset') holder = 'none';
  else if (action === 'acquire' && holder === 'none') holder = picks.node;
  else if (action === 'release' && holder === picks.node) holder = 'none';
  else if (action !== 'release' || !has('lenient')) return { refused: true };
  return { state: { holder } };
}
for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(answer(JSON.parse(line))));
if (has('crashes')) process.kill(process.pid, 'SIGSEGV');
