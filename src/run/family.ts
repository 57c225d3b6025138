/** The processes that descend from one, also those that have left its process group or lost their parent. */
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { attempt } from './abandoned.js';
import { outputOf } from './process.js';

const VARIABLE = 'RSM_DRIVER_ID';
/** A member may start another while it is being killed. */
const MOST_ROUNDS = 20;
/** An orphan is listed until the system's first process collects it, and that of a container may never do so. */
const COLLECTION_MS = 3000;
const POLL_MS = 25;

export interface Listed {
  pid: number;
  parent: number;
  group: number;
  /** With the pid, it tells a process from a later one that is given the same number. */
  started: string;
  environment: string;
}

/** A member is known by a variable that it inherits, or by its parent. */
export class Family {
  /** For the first member. */
  readonly env = { [VARIABLE]: randomUUID() };
  private readonly known = new Set<string>();
  /** Those that were killed outside the first member's group, where it had meant them to outlast it. */
  private readonly strays = new Set<number>();
  private firstGroup: number | undefined;

  constructor(private readonly list: () => Listed[] = existsSync('/proc/self/stat') ? listedInProc : listedByPs) {}

  /** Gives the living members, and remembers them, since one with an environment of its own may lose its parent. */
  survey(): Listed[] {
    const all = this.list();
    const mark = `${VARIABLE}=${this.env[VARIABLE]}`;
    const nameOf = ({ pid, started }: Listed): string => `${pid} ${started}`;
    const members = new Set(all.filter((each) => each.environment.includes(mark) || this.known.has(nameOf(each))));
    for (const member of members) {
      this.known.add(nameOf(member));
      if (member.parent === process.pid) this.firstGroup ??= member.group;
      for (const each of all) if (each.parent === member.pid) members.add(each);
    }
    return [...members];
  }

  /** Kills every member. */
  readonly end = (): void => {
    const killed = new Set<number>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const living = this.survey().filter(({ pid }) => !killed.has(pid));
      if (living.length === 0) return;
      for (const { pid, group } of living) {
        if (group !== this.firstGroup) this.strays.add(pid);
        killed.add(pid);
        attempt(() => process.kill(pid, 'SIGKILL'));
      }
    }
  };

  /** Waits for the strays to go, since the next run may need their ports, and may look for their pids. */
  async gone(): Promise<void> {
    const until = performance.now() + COLLECTION_MS;
    for (const pid of this.strays)
      while (attempt(() => process.kill(pid, 0)) && performance.now() < until) await delay(POLL_MS);
  }
}

function listedInProc(): Listed[] {
  return readdirSync('/proc').flatMap((name) => {
    const read = (file: string): string | undefined => attempt(() => readFileSync(`/proc/${name}/${file}`, 'latin1'));
    const stat = /^\d+$/.test(name) ? read('stat') : undefined;
    if (!stat) return [];
    // The program's name comes before these, and may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const environment = read('environ') ?? '';
    return {
      pid: Number(name),
      parent: Number(fields[1]),
      group: Number(fields[2]),
      started: fields[19] ?? '',
      environment,
    };
  });
}

/** For a system with no /proc. With `e`, each command is followed by its environment. */
export function listedByPs(): Listed[] {
  const text = outputOf('ps', ['axeww', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=', '-o', 'lstart=', '-o', 'command=']);
  return [...text.matchAll(/^ *(\d+) +(\d+) +(\d+) +((?:\S+ +){5})(.*)$/gm)].map(
    ([, pid, parent, group, started = '', environment = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started: started.trim(),
      environment,
    }),
  );
}
