/**
 * A recording holds every process that one check ran: its argv, its streams, its exit, and the files that it left in
 * the workspace. Replaying it drives the whole checker, reruns included, with no engine installed.
 */
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { artefactsIn, restoreArtefacts } from './artefacts.js';
import { folderWith, QUINT_BIN, shellScript } from './cli.js';
import { intercept } from './interception.js';

const TOOL_VARIABLES = ['FIZZ_BIN', 'QUINT_BIN', 'JAVA_BIN', 'TLA2TOOLS_JAR', 'LEAN_BIN'];
const LAUNCHER_IN_HOME = 'apalache-dist-0.62.4/apalache/bin/apalache-mc';
const UNRECORDED = { stdout: '', stderr: '', exitCode: 99, signal: null, stoppedBy: 'exit' };

/** rsm's own look at a Quint spec runs for real, beside the recorded processes. */
const needsNoEngine = ([, script = '']) => script.endsWith('quint-child.js');

const inspections = new Map();

/** It takes a second or more, and some tests replay one case many times. */
async function inspectOnce({ input, scrub, unscrub, start }) {
  const [request, { replyFile }] = [scrub(input), JSON.parse(input)];
  const known = inspections.get(request);
  if (known) writeFileSync(replyFile, unscrub(known.reply));
  const run = known?.run ?? (await start());
  if (!known && existsSync(replyFile)) inspections.set(request, { run, reply: scrub(readFileSync(replyFile, 'utf8')) });
  return run;
}

/** The run that finds the picks of TLC's counterexample has no say in a verdict, so a check's recording leaves it out. */
const onlyNamesSteps = ({ command }, argv) => command !== 'graph' && argv.includes('/scratch/steps.txt');

export function recordingsOf(testCase) {
  const folder = join(testCase.folder, 'recorded');
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => ({
    version: name.replace(/\.json$/, ''),
    runs: JSON.parse(readFileSync(join(folder, name), 'utf8')),
  }));
}

/** How a JVM is tuned changes its speed, and not what it prints. */
const withoutTuning = (argv) => argv.filter((word) => !word.startsWith('-XX:'));

/** The result, having checked that the processes asked for are exactly those recorded. */
export async function replayExactly(testCase, runs) {
  const { result, asked } = await playBack(testCase, runs);
  const recorded = runs.map(({ argv }) => withoutTuning(argv));
  expect(asked.map(withoutTuning), `${testCase.id} did not run what is recorded`).toEqual(recorded);
  return result;
}

/** For a test that damages the runs or varies the case, either of which may change what is asked for. */
export async function replay(testCase, runs) {
  return (await playBack(testCase, runs)).result;
}

/** Answers with the runs in order, whatever is asked. Gives the result, and the argv of each process. */
export async function playBack(testCase, runs) {
  for (const name of TOOL_VARIABLES) vi.stubEnv(name, shellScript('exit 99'));
  vi.stubEnv('QUINT_HOME', folderWith({ [LAUNCHER_IN_HOME]: '' }));
  chmodSync(join(process.env.QUINT_HOME, LAUNCHER_IN_HOME), 0o755);

  const asked = [];
  const result = await intercept(testCase, async (spawned) => {
    const { argv, root } = spawned;
    if (needsNoEngine(argv)) return inspectOnce(spawned);
    if (onlyNamesSteps(testCase, argv)) return { ...UNRECORDED, durationMs: 1 };
    const { stdout, stderr, exitCode, signal, stoppedBy, files = {} } = runs[asked.length] ?? UNRECORDED;
    asked.push(argv);
    restoreArtefacts(root, files);
    return { stdout, stderr, exitCode, signal, stoppedBy, durationMs: 1 };
  });
  return { result, asked };
}

export async function record(testCase) {
  const runs = [];
  vi.stubEnv('QUINT_BIN', QUINT_BIN);
  const result = await intercept(testCase, async ({ argv, root, scrub, start }) => {
    if (needsNoEngine(argv)) return start();
    if (onlyNamesSteps(testCase, argv)) return { ...UNRECORDED, durationMs: 1 };
    const before = artefactsIn(root);
    const run = await start();
    const files = Object.fromEntries(Object.entries(artefactsIn(root)).filter(([name, text]) => before[name] !== text));
    const { stdout, stderr, exitCode, signal, stoppedBy } = run;
    runs.push({ argv, ...JSON.parse(scrub(JSON.stringify({ stdout, stderr, exitCode, signal, stoppedBy, files }))) });
    return run;
  });
  return { result, runs };
}

export function save(testCase, version, runs) {
  const withArgvOnOneLine = JSON.stringify(runs, null, 1).replace(/(?<=^ {2}"argv": )\[\n[^]*?\n {2}\]/gm, (list) =>
    JSON.stringify(JSON.parse(list)),
  );
  mkdirSync(join(testCase.folder, 'recorded'), { recursive: true });
  writeFileSync(join(testCase.folder, 'recorded', `${version}.json`), `${withArgvOnOneLine}\n`);
}
