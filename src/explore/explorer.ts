/** Carries out the commands of a walk, and gives each answer as data. The terminal, a script and the page all use it. */
import { distance } from 'fastest-levenshtein';
import { Failure } from '../../engines/core/ir/failure.js';
import type { Program } from '../../engines/core/ir/program.js';
import { guardsOf } from '../../engines/core/walk/blocked.js';
import { failureOf } from '../../engines/core/walk/members.js';
import { Refusal, type ItfValue, type Trace } from '../../engines/evidence.js';
import { counted } from '../../engines/kit/text.js';
import { CommandError, HELP, type CommandAnswer, type Position, type Turn } from './types.js';
import { Walk, type Call, type Candidate } from './walk.js';

/** What the commands need of the place in which they run. Either may throw a Refusal or a CommandError. */
export interface Surroundings {
  /** A program whose last invariant is the expression, which need not be a condition. */
  compile(expression: string): Promise<Program>;
  /** Says what it has done. */
  save: (file: string, trace: Trace) => string;
  limitMs?: number;
}

type Answer = Omit<CommandAnswer, 'command'>;

const COMMANDS = ['back', 'steps', 'more', 'print', 'why', 'trace', 'save', 'take', 'help', 'quit'];
/** Each `more` makes a list this many times as long, up to the largest scale. */
const GROWTH = 4;
const LARGEST_SCALE = GROWTH ** 5;

export class Explorer {
  readonly walk: Walk;
  /** As it was last shown. */
  position!: Position;
  hasQuit = false;
  private list!: { calls: Call[]; scale: number; listed: Candidate[] };
  /** It is 0 where the model has only one initial state, which leaves nothing to choose. */
  private readonly leastDepth: number = -1;

  /** Throws a Refusal if the model cannot start. */
  constructor(
    program: Program,
    private readonly surroundings: Surroundings,
  ) {
    this.walk = new Walk(program, surroundings.limitMs);
    this.assertAssumptions();
    const { steps, cut, failures } = this.show();
    const [[only], [failure]] = [this.list.listed, failures];
    if (!only && failure)
      throw new Refusal('evaluation-error', `${failure.message}, in ${failure.name}`, {
        location: failure.location ?? undefined,
      });
    if (!only && cut.length === 0) throw new Refusal('no-initial-state', 'the model has no initial state');
    if (!only || steps.length > 1 || cut.length > 0 || failure) return;
    this.leastDepth = 0;
    this.moved(only);
  }

  /** How many steps `back` can undo. */
  get undoable(): number {
    return this.walk.depth - this.leastDepth;
  }

  /** The words that could end the line, and the part of one that it has. */
  completionsOf(line: string): [words: string[], begun: string] {
    const [begun] = /[^\s(]*$/.exec(line) as [string];
    const { variables, invariants } = this.walk.program;
    const names = [...this.actionNames, ...invariants.map(({ name }) => name), ...variables];
    const words = begun === line ? [...this.actionNames, ...COMMANDS] : names;
    return [words.filter((word) => word.startsWith(begun)), begun];
  }

  /** Undefined for a blank line or a comment. A command that fails leaves the walk as it was. */
  async run(line: string): Promise<CommandAnswer | undefined> {
    const command = line.trim();
    if (command === '' || command.startsWith('#')) return undefined;
    try {
      return { command, ...(await this.answer(command)) };
    } catch (error) {
      const isKnown = error instanceof CommandError || error instanceof Refusal;
      return { command, error: (isKnown ? error : failureOf(error)).message };
    }
  }

  /** Starts again, and takes as many of these steps as the model has. Gives whether that was all of them. */
  follow(route: Turn[]): boolean {
    const { walk } = this;
    const own = walk.route.slice(0, this.leastDepth + 1);
    const takes = ([name, args, place]: Turn): boolean => {
      const action = walk.actions.find((each) => each.name === name);
      const step = action && walk.search({ action, args }, place + 1, Infinity).steps[place];
      if (step) walk.take(step);
      return step !== undefined;
    };
    walk.backTo(-1);
    try {
      return route.every(takes);
    } catch {
      return false;
    } finally {
      if (!walk.state) own.forEach(takes);
      this.show();
    }
  }

  private answer(command: string): Answer | Promise<Answer> {
    const [word, rest] = split(command);
    if (/^\d+$/.test(command)) return this.takeNumber(Number(command));
    // A model may have an action called `save`, and the command of that name cannot be meant without a file.
    const isAction = this.actionNames.includes(word) && (rest.startsWith('(') || (!rest && NEEDS.has(word)));
    if (isAction) return this.take(command);
    const needed = NEEDS.get(word);
    if (needed && !rest) throw new CommandError(`${word} needs ${needed}`);
    if (rest && /^(more|trace|help|quit|exit)$/.test(word)) throw new CommandError(`${word} takes nothing after it`);
    switch (word) {
      case 'back':
        return this.back(rest);
      case 'steps':
        return { position: this.show(rest ? [this.callIn(rest, this.actionsHere(rest))] : undefined) };
      case 'more':
        return this.more();
      case 'print':
        return this.print(rest);
      case 'why':
        return this.why(rest);
      case 'trace':
        return { trace: this.traceSoFar() };
      case 'save':
        return { message: this.surroundings.save(rest.replace(/^(["'])(.*)\1$/, '$2'), this.traceSoFar()) };
      case 'take':
        return /^\d+$/.test(rest) ? this.takeNumber(Number(rest)) : this.take(rest);
      case 'help':
      case '?':
        return { message: HELP };
      case 'quit':
      case 'exit':
        this.hasQuit = true;
        return {};
      default:
        if (!this.actionNames.includes(word)) throw unknown('command or action', word, this.actionNames, COMMANDS);
        return this.take(command);
    }
  }

  private get actionNames(): string[] {
    const { actions, stepper } = this.walk;
    return [...new Set([...stepper.actions, ...actions].map(({ name }) => name))];
  }

  private takeNumber(number: number): Answer {
    const { listed } = this.list;
    const step = listed[number - 1];
    if (step) return { position: this.moved(step) };
    throw new CommandError(`there is no step ${number}: the list has ${listed.length || 'none'}`);
  }

  private take(text: string): Answer {
    const { walk } = this;
    const isEarly = !walk.state && split(text)[0] !== walk.stepper.init.name;
    if (isEarly) return this.takeFromAnyStart(text);
    const call = this.callIn(text, walk.actions);
    const { steps, rest, failure } = walk.search(call, 2);
    const [first, second] = steps;
    if (!first) {
      const { message, blocked } = this.whyNot(call, rest, failure);
      return { error: message, blocked };
    }
    const { name, pickNames } = call.action;
    const other = pickNames.length > 0 ? `a number, or name the arguments: ${pickNames.join(', ')}` : 'a number';
    const message =
      second && `${name} has several steps, and this is the first. For another, go back and give ${other}.`;
    return { message, position: this.moved(first) };
  }

  /** An action that is named before an initial state is chosen starts from the first listed one that allows it. */
  private takeFromAnyStart(text: string): Answer {
    const { walk } = this;
    const call = this.callIn(text, walk.stepper.actions);
    walk.givenIn(call);
    for (const [at, start] of this.list.listed.entries()) {
      walk.take(start);
      if (walk.search(call, 1).steps.length > 0) {
        const { message = '', position } = this.take(text);
        return { message: `The walk starts in initial state ${at + 1}. ${message}`.trim(), position };
      }
      walk.backTo(-1);
    }
    throw new CommandError(`${text} is possible in none of the listed initial states; choose one by its number`);
  }

  private back(text: string): Answer {
    if (!/^([1-9]\d*)?$/.test(text)) throw new CommandError(`back takes a number of steps, not ${text}`);
    const [count, most] = [Number(text || 1), this.undoable];
    if (most === 0) throw new CommandError('this is the start, so there is no step to undo');
    if (count > most) throw new CommandError(`the walk can go back only ${counted(most, 'step')}`);
    this.walk.backTo(this.walk.depth - count);
    return { position: this.show() };
  }

  private more(): Answer {
    const { calls, scale } = this.list;
    if (this.position.cut.length === 0) return { message: 'The list has every step.' };
    if (scale === LARGEST_SCALE) throw new CommandError('the list can grow no longer; name the arguments of a step');
    return { position: this.show(calls, scale * GROWTH) };
  }

  private async print(expression: string): Promise<Answer> {
    const { walk } = this;
    const known = walk.program.invariants.filter(({ name }) => name === expression);
    if (known[0] && !known[1]) return { value: walk.valueOf(known[0]) };
    if (walk.state && Object.hasOwn(this.position.values, expression))
      return { value: this.position.values[expression] as ItfValue };
    const program = await this.surroundings.compile(expression);
    const [asked] = program.invariants.slice(-1) as [Program['invariants'][number]];
    try {
      return { value: walk.valueOf(asked, program) };
    } catch (error) {
      throw error instanceof Failure ? new CommandError(`${expression} has no value here: ${error.message}`) : error;
    }
  }

  private why(text: string): Answer {
    const { walk, position } = this;
    if (!walk.state) throw new CommandError(CHOOSE_FIRST);
    const { invariants, stepProperties } = walk.program;
    if ([...invariants, ...stepProperties].some(({ name }) => name === text)) {
      const broken = position.violated.find(({ name }) => name === text);
      const failure = position.failures.find(({ name }) => name === text);
      if (failure) return { message: `${text} has no value here: ${failure.message}` };
      return { message: `${text} ${broken ? 'is violated' : 'holds'} here`, why: broken?.why };
    }
    const call = this.callIn(text, walk.actions);
    const { steps, rest, failure } = walk.search(call, 1);
    return steps.length > 0 ? { enabled: true, message: `${text} is possible here` } : this.whyNot(call, rest, failure);
  }

  private whyNot(call: Call, rest: string | undefined, failure: Failure | undefined): Answer {
    const { walk } = this;
    const { action, args } = call;
    const text = action.name + (args.startsWith('(') || !args ? args : `(${args})`);
    if (failure) {
      const { location } = walk.described(action.name, failure, action.body);
      const place = location ? ` (${location.file}:${location.line})` : '';
      return { enabled: null, message: `${text} fails here: ${failure.message}${place}` };
    }
    const { blocked = [], lacks = [] } = walk.state
      ? guardsOf(walk.program, action, walk.state, walk.givenIn(call), walk.depth)
      : {};
    if (rest) {
      const message = `${text} is not possible for the choices that were tried; name its arguments to try others`;
      return { enabled: null, message, blocked };
    }
    const cause = blocked.length === 0 && lacks[0] ? `: ${lacks[0].expression} has no such member` : '';
    return { enabled: false, message: `${text} is not possible here${cause}`, blocked };
  }

  private actionsHere(text: string): Walk['actions'] {
    const { walk } = this;
    if (!walk.state && split(text)[0] !== walk.stepper.init.name) throw new CommandError(CHOOSE_FIRST);
    return walk.actions;
  }

  private callIn(text: string, actions: Walk['actions']): Call {
    const [word, args] = split(text);
    const action = actions.find(({ name }) => name === word);
    if (action) return { action, args };
    throw unknown('action', word, this.actionNames);
  }

  private traceSoFar(): Trace {
    const { trace } = this.walk;
    if (trace) return trace;
    throw new CommandError(CHOOSE_FIRST);
  }

  private moved(step: Candidate): Position {
    this.walk.take(step);
    return this.show();
  }

  private show(calls = this.walk.actions.map((action) => ({ action, args: '' })), scale = 1): Position {
    const { position, listed } = this.walk.survey(calls, scale);
    this.list = { calls, scale, listed };
    return (this.position = position);
  }

  private assertAssumptions(): void {
    const { walk } = this;
    for (const assumption of walk.program.assumptions) {
      const details = { location: walk.program.locations[assumption.body.site] ?? undefined };
      let value: ItfValue = true;
      try {
        value = walk.valueOf(assumption);
      } catch (error) {
        const { kind, message } = failureOf(error);
        if (kind !== 'too-large')
          throw new Refusal('evaluation-error', `${assumption.name} has no value: ${message}`, details);
      }
      if (value !== true) throw new Refusal('assumption-false', `${assumption.name} is false`, details);
    }
  }
}

const CHOOSE_FIRST = 'choose an initial state first, by its number';

/** The commands that are nothing by themselves. */
const NEEDS = new Map([
  ['print', 'an expression'],
  ['why', 'the name of an action or an invariant'],
  ['save', 'the name of a file'],
  ['take', 'the name of an action'],
]);

function split(command: string): [word: string, rest: string] {
  const [word] = /^[^\s(]*/.exec(command) as [string];
  return [word, command.slice(word.length).trim()];
}

function unknown(kind: string, word: string, actions: string[], commands: string[] = []): CommandError {
  const apart = (name: string): number => distance(name.toLowerCase(), word.slice(0, 100).toLowerCase());
  const [nearest] = [...actions, ...commands].filter((name) => apart(name) <= 2).sort((a, b) => apart(a) - apart(b));
  const listed = actions.slice(0, 20).join(', ') + (actions.length > 20 ? ', ...' : '');
  const advice = nearest ? `did you mean ${nearest}?` : `the actions are ${listed}, and help lists the commands`;
  return new CommandError(`there is no ${kind} "${word}"; ${advice}`);
}
