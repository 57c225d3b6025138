/** Opens a spec for a walk, and keeps what was asked and answered. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { withPlainInvariants } from '../../engines/core/ir/claims.js';
import { Unsupported } from '../../engines/core/ir/failure.js';
import { normalise } from '../../engines/core/ir/normalise.js';
import type { Program } from '../../engines/core/ir/program.js';
import { refusalOf } from '../../engines/core/ir/refusal.js';
import { Refusal } from '../../engines/evidence.js';
import { itfDocument } from '../../engines/kit/itf-file.js';
import { counted } from '../../engines/kit/text.js';
import type { Lowered } from '../../engines/question.js';
import { withMarkedLine } from '../check/marked-line.js';
import { inquire } from '../check/examine.js';
import type { CheckOptions, Settings } from '../check/options.js';
import { plan, type SoundPlan } from '../check/plan.js';
import { variableTypesIn } from '../check/variable-types.js';
import { ServicePool } from '../run/services.js';
import { withoutLeak } from '../spec/confinement.js';
import { assertReplaceable } from '../spec/overwriting.js';
import { judge } from '../verdict/judge.js';
import { labelOf } from '../verdict/label.js';
import { problemOf, writeRefusal } from '../verdict/problem.js';
import type { Result } from '../verdict/result.js';
import { Explorer } from './explorer.js';
import { CommandError, type CommandAnswer, type ExploreResult, type Position } from './types.js';

export type ExploreOptions = Pick<CheckOptions, 'args' | 'constants' | 'model' | 'libraries' | 'timeoutMs' | 'signal'>;

export class Session {
  readonly explorer: Explorer;
  /** The programs of the expressions that have been printed. */
  readonly compiled = new Map<string, Program>();
  readonly start: Position;
  /** What `save` must not replace. */
  readonly spared: string[];
  private readonly answers: CommandAnswer[] = [];

  constructor(
    readonly spec: string,
    private readonly planned: SoundPlan,
    program: Program,
    private readonly services: ServicePool,
    private readonly varTypes: Record<string, string> | undefined,
  ) {
    this.spared = [...planned.inputs.files];
    this.explorer = new Explorer(program, {
      compile: (expression) => this.compile(expression),
      save: (file) => this.save(file),
      limitMs: planned.settings.timeoutMs,
    });
    this.start = this.explorer.position;
  }

  /** The spec, with the model and the constants that were chosen. */
  get label(): string {
    const { name, constants } = this.planned.settings;
    return labelOf({ spec: this.spec, name, constants });
  }

  get warnings(): string[] {
    return this.planned.remarks.warnings;
  }

  get result(): ExploreResult {
    const { spec, warnings, start, answers, explorer } = this;
    const { walk, position: end } = explorer;
    const failed = answers.filter(({ error }) => error !== undefined).length;
    const message = [
      walk.state ? `a walk of ${counted(walk.depth, 'step')}` : 'no initial state was chosen',
      end.violated.length > 0 && `its last state violates ${end.violated.map(({ name }) => name).join(', ')}`,
      failed > 0 && `${counted(failed, 'command')} failed`,
    ]
      .filter(Boolean)
      .join('; ');
    return { schema: 1, spec, exitCode: failed > 0 ? 2 : 0, message, warnings, start, end, answers, trace: walk.trace };
  }

  get itf(): object {
    const { name, constants } = this.planned.settings;
    return itfDocument(this.explorer.walk.trace, { source: this.spec, name, constants }, this.varTypes);
  }

  async run(line: string): Promise<CommandAnswer | undefined> {
    const answer = await this.explorer.run(line);
    if (answer) this.answers.push(answer);
    return answer;
  }

  close(): Promise<void> {
    return this.services.close();
  }

  private async compile(expression: string): Promise<Program> {
    const program = this.compiled.get(expression) ?? (await programOf(this.planned, this.services, expression));
    this.compiled.set(expression, program);
    return program;
  }

  private save(file: string): string {
    if (this.planned.settings.confinement)
      throw new CommandError('this server writes no file; the reply has the walk, as trace');
    assertReplaceable('save', file, this.spared);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `${JSON.stringify(this.itf, null, 2)}\n`);
    } catch (error) {
      throw writeRefusal(`cannot write ${file}`, error);
    }
    return `Saved ${counted(this.explorer.walk.depth, 'step')} to ${file}.`;
  }
}

/** A Result says why there can be no walk. The caller closes the session. */
export async function openSession(spec: string, given: Settings): Promise<Session | Result> {
  const services = new ServicePool(given.signal);
  try {
    const planned = await plan(spec, 'verify', { ...given, question: { kind: 'explore' } });
    if (planned.fault) throw new Refusal(planned.fault.reason, planned.fault.message, planned.fault);
    return new Session(spec, planned, await programOf(planned, services), services, await variableTypesIn(planned));
  } catch (error) {
    await services.close();
    return failureOf(spec, error, given);
  }
}

/** Carries out the commands in turn, up to a `quit`. Never rejects. */
export async function exploreSpec(spec: string, commands: string[], given: Settings): Promise<ExploreResult | Result> {
  if (!Array.isArray(commands) || commands.some((command) => typeof command !== 'string'))
    return failureOf(spec, new Refusal('bad-usage', 'explore takes a list of commands, each a string'), given);
  const session = await openSession(spec, given);
  if (!(session instanceof Session)) return session;
  try {
    for (const command of commands) {
      // Without a turn of the event loop, nobody could cancel a long list of commands.
      await new Promise(setImmediate);
      given.signal?.throwIfAborted();
      if (!session.explorer.hasQuit) await session.run(command);
    }
    return session.result;
  } catch (error) {
    return failureOf(spec, error, given);
  } finally {
    await session.close();
  }
}

function failureOf(spec: string, error: unknown, { signal, confinement }: Settings): Result {
  const problem = problemOf(signal?.aborted ? new Refusal('interrupted', 'the walk was cancelled') : error);
  return withMarkedLine(judge({ fault: withoutLeak(problem, confinement) }, { spec, engine: null }), { confinement });
}

/** With an expression, that is the program's last invariant. */
async function programOf(planned: SoundPlan, services: ServicePool, expression?: string): Promise<Program> {
  const settings: Settings = {
    ...planned.settings,
    question: { kind: 'explore', expression },
    cache: false,
    // The caller's limit is for the steps, and reading a spec may well take longer than one.
    timeoutMs: undefined,
    services,
  };
  const { evidence } = await inquire<Lowered>(planned, settings, { ask: (job) => planned.checker.examine(job) });
  const { specification, fault, failure, gaps } = evidence;
  if (!specification) {
    const problem = fault ?? failure ?? { ...gaps?.[0], reason: 'engine-failed' };
    const { reason, message, ...details } = withoutLeak(
      { message: 'the spec could not be read', ...problem },
      settings.confinement,
    );
    throw new Refusal(reason, message, details);
  }
  try {
    const program = withPlainInvariants(normalise(specification));
    return { ...program, temporal: [], fairness: [] };
  } catch (error) {
    throw error instanceof Unsupported ? refusalOf(error, specification) : error;
  }
}
