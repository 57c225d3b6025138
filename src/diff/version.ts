/** One version of a model: its plan, its state graph and its anatomy. */
import type { Anatomy, Part } from '../../engines/anatomy.js';
import { impurityOf } from '../../engines/checker.js';
import { Unsupported } from '../../engines/core/ir/failure.js';
import { Refusal, type Gap, type Problem, type StateGraph, type Trace } from '../../engines/evidence.js';
import { DEADLOCK_FREE, deadlockProperty } from '../../engines/kit/deadlock.js';
import { counted } from '../../engines/kit/text.js';
import { reachProperty, type Explore, type Lowered } from '../../engines/question.js';
import { builtinChecker, languageOf } from '../../engines/registry.js';
import { examine } from '../check/examine.js';
import { graphOf, type Exploration } from '../check/graph.js';
import type { Settings } from '../check/options.js';
import { digestsOf, plan, type Plan, type SoundPlan } from '../check/plan.js';
import { withoutLeak } from '../spec/confinement.js';
import { checkerNamed } from '../spec/engine.js';
import type { Actions } from './actions.js';
import { anatomyOfLowered, testOf } from './lowered.js';
import type { Explored } from './projection.js';

export interface Survey {
  explored?: Explored;
  counts?: { states: number; edges: number };
  /** What the graph does not cover, or why there is none. */
  gaps: Gap[];
  /** The declared bounds at which it ends. */
  bounds: string[];
  /** As the graph tells them. */
  actions?: string[];
}

export const NO_ANATOMY: Anatomy = { step: '', actions: [], properties: [], fairness: [] };
export const NO_SURVEY: Survey = { gaps: [], bounds: [] };

export class Version {
  private model?: Promise<Lowered>;

  private constructor(
    readonly path: string,
    private readonly planned: SoundPlan,
    /** The checker that the caller named, which no other replaces. */
    private readonly named: string | undefined,
  ) {}

  /** Takes those of the caller's constants that it has. Throws a Refusal if it cannot be planned. */
  static async of(path: string, given: Settings): Promise<Version> {
    const language = languageOf(path);
    if (language && !language.loadAnatomy && !builtinChecker(language))
      throw new Refusal('unsupported', `${path} has no states to compare: it is a ${language.name} file`);
    const isForOthers = given.inSweep && language && !checkerNamed(language, given.engine ?? '');
    const named = isForOthers ? undefined : given.engine;
    // The built-in checker names steps as the anatomy does, and needs no install.
    const engine = named ?? (language && builtinChecker(language)?.name);
    const planWith = async (settings: Settings): Promise<Plan> => {
      const first = await plan(path, 'verify', { ...settings, engine });
      const second = first.fault && engine !== named && (await plan(path, 'verify', { ...settings, engine: named }));
      return second && !second.fault && second.checker.graph ? second : first;
    };

    let planned = await planWith(given);
    const bare = planned.fault && given.constants && (await planWith({ ...given, constants: undefined }));
    if (bare && !bare.fault) {
      const own = new Set(bare.language.constants?.list(bare.task).map(({ name }) => name));
      const taken = Object.entries(given.constants ?? {}).filter(([name]) => own.has(name));
      planned = await planWith({ ...given, constants: Object.fromEntries(taken) });
    }
    if (planned.fault) throw refusalOf(planned.fault, given);
    return new Version(path, planned, named);
  }

  /** With those of the project file laid in. */
  get settings(): Settings {
    return { ...this.planned.settings, findsProject: false };
  }

  /** Equal for two versions that read the same bytes in the same way. Undefined if it may read more than its files. */
  get fingerprint(): string | undefined {
    const { inputs, flags, required, checker, settings } = this.planned;
    // Where a file lies is no matter, and its bytes are among the digests.
    const options = flags.map(({ name, values }) => [name, checker.grammar.rule(name, values)?.file ?? values]);
    const digests = digestsOf(this.planned).map(({ sha256 }) => sha256);
    return impurityOf(inputs) ? undefined : JSON.stringify([digests, options, required, settings.constants ?? {}]);
  }

  /** Throws a Refusal for a fault in the spec. */
  async survey(maxStates: number): Promise<Survey> {
    const { specification, tests } = await this.lower();
    if (tests && !specification) return NO_SURVEY;
    const { graph, hasMore, evidence, engine } = await this.explore(maxStates);
    const { fault = evidence.failure, counterexample, hasInitialState, vacuity } = evidence;
    const gaps = [...(evidence.gaps ?? [])];
    if (fault && fault.reason !== 'unsupported') throw refusalOf(fault, this.settings);
    if (hasInitialState === false || graph?.initial.length === 0)
      throw new Refusal('no-initial-state', `${this.path} has no initial state`);
    if (!graph) {
      const { message = 'the checker gave no graph', advice = 'Mend that, and compare again.' } =
        fault ?? counterexample ?? {};
      // A failed assertion ends the search, but the way to it is a run like any other.
      const run = engine === 'builtin' ? counterexample?.trace : undefined;
      const explored = run?.states.length ? { graph: graphOfRun(run), isCut: true } : undefined;
      return { explored, gaps: gaps.length > 0 ? gaps : [{ reason: 'search-cut', message, advice }], bounds: [] };
    }

    const { states, edges, frontier } = graph;
    const bounds = (evidence.bounds ?? []).filter(({ declared, reached }) => declared && reached);
    if (frontier.length > 0 && gaps.length === 0 && (hasMore === true || bounds.length === 0)) {
      const message = `the search was cut at ${counted(states.length, 'state')}`;
      gaps.push({ reason: 'search-cut', message, advice: 'Lower a constant with --const, or raise --max-states.' });
    }
    // A graph that a fault of the checker may have bent proves no difference.
    const isDoubted = gaps.some(({ reason }) => reason === 'checker-fault');
    return {
      counts: { states: states.length, edges: edges.length },
      explored: isDoubted ? undefined : { graph, isCut: gaps.length > 0 },
      gaps,
      bounds: bounds.map(({ name, value }) => `${name} ${value}`),
      actions: [...new Set([...edges.map(({ action }) => action), ...(vacuity?.deadActions ?? [])])],
    };
  }

  /** From the built-in checker's front end. Undefined where the language has none, or that cannot take the model. */
  async lowered(): Promise<Anatomy | undefined> {
    const { specification, tests } = await this.lower();
    if (!specification) return tests && { ...NO_ANATOMY, properties: tests.flatMap((each) => testOf(each, new Set())) };
    try {
      const anatomy = anatomyOfLowered(specification);
      const actions = new Set([specification.init.name, anatomy.step, ...(anatomy.helpers ?? [])]);
      const properties = [...anatomy.properties, ...(tests ?? []).flatMap((each) => testOf(each, actions))];
      if (deadlockProperty(this.planned.flags).length > 0 && !specification.forbidsDeadlock)
        properties.push({ name: DEADLOCK_FREE, meanings: [DEADLOCK_FREE] });
      for (const condition of this.planned.required) {
        const { specification: asked } = await this.ask({ kind: 'explore', expression: condition });
        const meanings = asked && anatomyOfLowered(asked).properties[0]?.meanings;
        properties.push({ name: reachProperty(condition), meanings: meanings ?? [condition] });
      }
      return { ...anatomy, properties };
    } catch (error) {
      if (error instanceof Unsupported) return undefined;
      throw error;
    }
  }

  /** From the text alone. Undefined where the language has no such reader. */
  async written(): Promise<Anatomy | undefined> {
    const anatomy = (await languageOf(this.path)?.loadAnatomy?.())?.anatomyOf(this.planned.task);
    const required = this.planned.required.map((each) => ({ name: reachProperty(each), meanings: [each] }));
    return anatomy && { ...anatomy, properties: [...anatomy.properties, ...required] };
  }

  constants(anatomy: Anatomy | undefined): Part[] {
    const { language, task } = this.planned;
    return (language.constants?.list(task) ?? []).map(({ name, value = '' }) => ({
      name,
      text: value.replace(/\s+/g, ' '),
      meanings: [
        value.replace(/("(?:\\.|[^"\\])*"|'[^']*')|\s+/g, '$1'),
        ...(anatomy?.meaningsOfConstant?.(name) ?? []),
      ],
    }));
  }

  private async explore(maxStates: number): Promise<Exploration> {
    const first = await graphOf(this.path, maxStates, this.settings);
    if (first.evidence.fault?.reason !== 'unsupported' || this.named !== undefined) return first;
    if (this.settings.engine === undefined) return first;
    const second = await graphOf(this.path, maxStates, { ...this.settings, engine: undefined });
    return second.graph ? second : first;
  }

  private lower(): Promise<Lowered> {
    return (this.model ??= this.ask({ kind: 'explore', withTests: true }));
  }

  /** Empty where the built-in checker has no front end for the model. */
  private async ask(question: Explore): Promise<Lowered> {
    const language = languageOf(this.path);
    if (!language || !builtinChecker(language)) return {};
    const planned = await plan(this.path, 'verify', { ...this.settings, engine: undefined, question });
    if (planned.fault) return {};
    const { evidence } = await examine(planned, planned.settings, () => undefined);
    if (evidence.fault && evidence.fault.reason !== 'unsupported') throw refusalOf(evidence.fault, this.settings);
    return evidence;
  }
}

/** A branch that has no name is called by its line, which is no name to compare by. */
export function actionsOf(anatomy: Anatomy | undefined, survey: Survey): Actions | undefined {
  const { step = 'step', helpers = [] } = anatomy ?? {};
  const named = survey.actions?.filter((name) => name !== step && !/ at line \d+$/.test(name));
  const actions = anatomy?.actions ?? named?.map((name) => ({ names: [name], labels: [name] as [string] }));
  return actions && { step, actions, helpers };
}

function graphOfRun({ states }: Trace): StateGraph {
  return {
    states: states.map(({ values }) => values),
    initial: [0],
    edges: states.slice(1).map(({ action, picks = {} }, from) => ({ from, to: from + 1, action: action ?? '', picks })),
    frontier: [...states.keys()],
  };
}

function refusalOf(problem: Problem, { confinement }: Settings): Refusal {
  const { reason, message, ...details } = withoutLeak(problem, confinement);
  return new Refusal(reason, message, details);
}
