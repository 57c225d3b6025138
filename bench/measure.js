import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaSync } from 'execa';

export const ROOT = join(import.meta.dirname, '..');
export const scratch = mkdtempSync(join(tmpdir(), 'rsm-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** Node reads the certificates at every start, which would pad each time and flatter every ratio. */
const env = { NODE_EXTRA_CA_CERTS: undefined, RSM_CACHE_DIR: join(scratch, 'cache') };

export function run(program, args, options = {}) {
  return execaSync(program, args, { ...options, env: { ...env, ...options.env } });
}

export function rsm(args, options, nodeOptions = []) {
  return run(process.execPath, [...nodeOptions, join(ROOT, 'bin', 'rsm.js'), ...args], options);
}

export function peakMegabytes(args) {
  const hook = join(scratch, 'peak.cjs');
  writeFileSync(hook, "process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS));");
  return Math.round(/peak (\d+)/.exec(rsm(args, {}, ['--require', hook]).stderr)[1] / 1000);
}

export function available(program, args) {
  return run(program, args, { reject: false }).exitCode === 0;
}

/** The median seconds of each task. They take turns, so that a busy spell weighs on all alike. */
export function race(tasks, rounds) {
  const times = tasks.map(() => []);
  for (let round = 0; round < rounds; round++) {
    tasks.forEach((task, index) => {
      const started = performance.now();
      task();
      times[index].push((performance.now() - started) / 1000);
    });
  }
  return times.map((each) => each.toSorted((a, b) => a - b)[Math.floor(rounds / 2)]);
}

export function report(work, seconds, against, otherSeconds, ratio, target) {
  console.log(
    `${work}: ${seconds.toFixed(3)} s; ${against}: ${otherSeconds.toFixed(3)} s; ${ratio} (target: ${target})`,
  );
}
