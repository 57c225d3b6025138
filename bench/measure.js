import { execaSync } from 'execa';

/** Node reads this file at every start, which would pad each time and flatter every ratio. */
const env = { NODE_EXTRA_CA_CERTS: undefined };

export function run(program, args, options = {}) {
  return execaSync(program, args, { ...options, env: { ...env, ...options.env } });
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
