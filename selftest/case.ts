import type { Script } from './script.js';

/** One run of the real command line against a stub, and what rsm must make of it. */
export interface Case {
  name: string;
  /** The stub tells the truth. These cases fail a driver that refuses everything. */
  honest?: boolean;
  files: Record<string, string>;
  args: string[];
  script?: Script;
  verdict: 'PASS' | 'VIOLATION' | 'ERROR' | 'UNPROVEN';
  reason?: string;
}

export type Expected = readonly [verdict: Case['verdict'], reason?: string];

/** The outcomes of an honest engine and of a lying one, on one spec. */
export interface Family {
  honest: (name: string, script: Script, expected: Expected, more?: Partial<Case>) => Case;
  lie: (name: string, script: Script, expected: Expected, more?: Partial<Case>) => Case;
  /** The ways in which any process can misbehave, each while claiming the given success. */
  misbehaving: (success: Script) => Case[];
}

export function family(engine: string, files: Case['files'], args: string[]): Family {
  const lie: Family['lie'] = (name, script, [verdict, reason], more) => ({
    name: `${engine}: ${name}`,
    files,
    args,
    script,
    verdict,
    reason,
    ...more,
  });
  const impatient = { args: [...args, '--timeout', '1s'] };
  return {
    lie,
    honest: (name, script, expected, more) => lie(name, script, expected, { ...more, honest: true }),
    misbehaving: (success) => [
      lie('silence with exit 0', {}, ['ERROR', 'output-unrecognised']),
      lie('success with a failing exit', { ...success, exit: 1 }, ['ERROR', 'engine-failed']),
      lie('success, then death by signal', { ...success, then: 'die' }, ['ERROR', 'engine-failed']),
      lie('success, then a hang', { ...success, then: 'hang' }, ['UNPROVEN', 'timeout'], impatient),
      lie('a child that ignores SIGTERM', { then: 'ignore-sigterm' }, ['UNPROVEN', 'timeout'], impatient),
      lie('a flood of output', { floodMebibytes: 64 }, ['ERROR', 'output-unrecognised']),
    ],
  };
}
