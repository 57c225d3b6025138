/** What an engine gets to work with: its tools, a workspace, and a way to run processes before one deadline. */
import type { Command, Host, Progress, Run } from '../../engines/host.js';
import { enginePath } from '../../engines/kit/path.js';
import type { Supervision } from './process.js';
import { locateTool } from './tools.js';
import { Scratch } from './workspace.js';

/** Through these, the surrounding shell could cut a search short or swap the checker's code. */
const CLEARED = ['JAVA_TOOL_OPTIONS', '_JAVA_OPTIONS', 'JDK_JAVA_OPTIONS', 'JVM_ARGS', 'JVM_GC_ARGS', 'CLASSPATH'];

interface Conditions extends Supervision {
  timeoutMs: number;
  onProgress?: (progress: Required<Progress>) => void;
  onCommand?: (argv: string[]) => void;
  /** Receives the path of each of the user's files that the engine is given. */
  onCopy?: (original: string) => void;
  onNotice?: (notice: string) => void;
}

/** Runs `work` in a fresh workspace. Paths in what it returns are the user's own. */
export async function withHost<T extends object>(
  { timeoutMs, onProgress, onCommand, onCopy, onNotice = () => undefined, ...supervision }: Conditions,
  work: (host: Host) => Promise<T>,
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  const workspace = new Scratch(onCopy);
  const run = async (command: Command): Promise<Run> => {
    const { runProcess } = await import('./process.js');
    const argv = [command.program, ...command.args];
    supervision.onOutput?.(`$ ${argv.join(' ')}\n`);
    onCommand?.(argv.map((word) => workspace.withUserPaths(word)));
    let states = 0;
    const onOutput = (text: string): void => {
      supervision.onOutput?.(text);
      const count = command.progress?.exec(text)?.[1];
      if (count) states = Number(count.replaceAll(',', ''));
      if (command.loopSearch?.test(text)) onProgress?.({ states, phase: 'loops' });
      else if (count) onProgress?.({ states, phase: 'states' });
    };
    return runProcess(
      {
        ...command,
        cwd: command.cwd ?? workspace.root,
        env: { ...environment(workspace), ...command.env },
        timeoutMs: Math.max(0, Math.min(command.timeoutMs ?? Infinity, deadline - performance.now())),
      },
      { ...supervision, onOutput },
    );
  };
  const proceed = async ({ states, phase = 'states' }: Progress): Promise<boolean> => {
    onProgress?.({ states, phase });
    await new Promise((resume) => setImmediate(resume));
    supervision.signal?.throwIfAborted();
    return performance.now() < deadline;
  };
  try {
    const outcome = await work({ workspace, locate: locateTool, run, proceed, notify: onNotice });
    return workspace.used ? mapStrings(outcome, (text) => workspace.withUserPaths(text)) : outcome;
  } finally {
    workspace.remove();
  }
}

function environment(workspace: Scratch): Command['env'] {
  return {
    ...Object.fromEntries(CLEARED.map((name) => [name, undefined])),
    TMPDIR: workspace.temp,
    // Under the C locale, Java and Python cannot read a name or a spec with an accent.
    LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
    NO_COLOR: '1',
    FORCE_COLOR: undefined,
    PATH: enginePath(),
  };
}

export function mapStrings<T>(value: T, map: (text: string) => string): T {
  if (typeof value === 'string') return map(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => mapStrings(item, map)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, map)])) as T;
}
