/** The one module that spawns processes. */
import { spawn, spawnSync } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { execa } from 'execa';
import stripAnsi from 'strip-ansi';
import { Refusal } from '../../engines/evidence.js';
import type { Command, Run, Stop } from '../../engines/host.js';
import { Capture } from './capture.js';
import { undoneAtExit } from './cleanup.js';

export interface Supervision {
  onOutput?: (text: string) => void;
  signal?: AbortSignal;
  /** Kills it too, but what it printed is still returned. */
  cutOff?: AbortSignal;
  /** Called once, just before its group is killed, to end what has left the group. */
  beforeKill?: () => void;
}

/** setTimeout fires at once when given more. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long to wait for the pipes to close, which a process that left the group can prevent. */
const DRAIN_MS = 2000;
const MOST_BYTES = 2 ** 30;
const FLOOD_CHARACTERS = 2 ** 34;
/** The last words of a JVM, of V8, of Go and of WebAssembly. */
const OUT_OF_MEMORY = /OutOfMemoryError|Java heap space|heap out of memory|runtime: out of memory|\bOOM\b/;
/** Each line lists the groups that are alive. The input ends when rsm does, however it does. */
const WATCHDOG = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

const groups = new Set<number>();
let watchdog: Writable | undefined;

export async function runProcess(command: Command, supervision: Supervision = {}): Promise<Run> {
  const { onOutput, signal, cutOff, beforeKill } = supervision;
  signal?.throwIfAborted();
  const started = performance.now();
  watchdog ??= startWatchdog();
  const child = execa(command.program, command.args, {
    cwd: command.cwd,
    env: command.env,
    input: command.input,
    stdin: command.input === undefined ? 'ignore' : 'pipe',
    // A group of its own: engines are wrappers and servers, and all of them must die together.
    detached: true,
    buffer: false,
    reject: false,
  });
  const stop = child.pid === undefined ? () => undefined : mortalGroup(child.pid, beforeKill);
  let [limit, printed] = [undefined as Stop | undefined, 0];
  const stopFor = (cause: Stop): void => {
    limit ??= cause;
    stop();
  };
  const hear = (text: string): void => {
    onOutput?.(text);
    if ((printed += text.length) > FLOOD_CHARACTERS) stopFor('flood');
  };
  const stdout = capture(child.stdout, (text) => {
    hear(text);
    command.watch?.(text, stop);
  });
  const stderr = capture(child.stderr, hear);

  let timer = setTimeout(stopFor, Math.min(command.timeoutMs ?? Infinity, LONGEST_TIMER_MS), 'time');
  for (const each of [signal, cutOff]) each?.addEventListener('abort', stop);
  child.once('exit', () => {
    stop();
    clearTimeout(timer);
    timer = setTimeout(() => {
      child.stdout.destroy();
      child.stderr.destroy();
    }, DRAIN_MS);
  });

  command.onStart?.();
  const ended = await child;
  stop();
  clearTimeout(timer);
  signal?.removeEventListener('abort', stop);
  signal?.throwIfAborted();
  if (child.pid === undefined) {
    throw new Refusal('engine-failed', `${command.program} cannot be started (${ended.code ?? 'unknown cause'})`);
  }
  const streams = { stdout: stripAnsi(stdout.text()), stderr: stripAnsi(stderr.text()) };
  const exhausted = ended.exitCode !== 0 && OUT_OF_MEMORY.test(streams.stderr);
  return {
    ...streams,
    exitCode: ended.exitCode ?? null,
    signal: ended.signal ?? null,
    stoppedBy: limit ?? (exhausted ? 'memory' : ended.signal ? 'signal' : 'exit'),
    durationMs: performance.now() - started,
  };
}

/** For a quick question to the system, which may be asked as rsm exits. Empty if the program is missing. */
export function outputOf(program: string, args: string[]): string {
  const { stdout, error } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity, timeout: DRAIN_MS });
  return error ? '' : stdout;
}

/** What a helper such as git prints, byte for byte. `failure` has its own words for why it failed. */
export async function bytesFrom(
  { program, args, cwd, env, input = '' }: Command,
  signal?: AbortSignal,
): Promise<{ stdout: Buffer; failure?: string }> {
  const limits = { maxBuffer: MOST_BYTES, cancelSignal: signal };
  const ended = await execa(program, args, {
    cwd,
    env,
    input,
    encoding: 'buffer',
    stripFinalNewline: false,
    reject: false,
    ...limits,
  });
  signal?.throwIfAborted();
  if (ended.code === 'ENOENT') throw new Refusal('engine-missing', `${program} is not installed, or not on PATH`);
  const complaint = Buffer.from(ended.stderr).toString().trim().split('\n', 1).join();
  return { stdout: Buffer.from(ended.stdout), failure: ended.failed ? complaint || ended.shortMessage : undefined };
}

function capture(stream: Readable, onOutput: Supervision['onOutput']): Capture {
  const captured = new Capture();
  const decoder = new StringDecoder();
  stream.on('data', (chunk: Buffer) => {
    captured.add(chunk);
    onOutput?.(decoder.write(chunk));
  });
  return captured;
}

/** The group dies with rsm at the latest. Returns the function that kills it now. */
function mortalGroup(pid: number, beforeKill?: () => void): () => void {
  const tellWatchdog = (): unknown => watchdog?.write(`${[...groups].join(' ')}\n`);
  groups.add(pid);
  tellWatchdog();
  return undoneAtExit(() => {
    beforeKill?.();
    killGroup(pid);
    groups.delete(pid);
    tellWatchdog();
  });
}

/** SIGKILL runs none of rsm's code, so a shell waits for it, out of reach of a signal to rsm's own group. */
function startWatchdog(): Writable | undefined {
  const shell = spawn('/bin/sh', ['-c', WATCHDOG, 'rsm-watchdog'], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  // An image with no shell can still run a check.
  for (const event of ['error', 'exit']) shell.once(event, () => (watchdog = undefined));
  shell.unref();
  return shell.pid === undefined ? undefined : shell.stdin.on('error', () => undefined);
}

/** No SIGTERM first: nothing that an engine would tidy up is kept, and some ignore it. */
function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already gone.
  }
}
