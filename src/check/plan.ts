/** Turns a path and settings into everything that a check depends on. The cache, the audit and confinement read this. */
import type { Checker, Inputs, Mode } from '../../engines/checker.js';
import { Refusal, type Evidence, type Problem } from '../../engines/evidence.js';
import type { Flag } from '../../engines/kit/flags.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { Sources, type Digest } from '../../engines/kit/sources.js';
import type { Language, Task } from '../../engines/language.js';
import { builtinChecker, defaultChecker, languageOf } from '../../engines/registry.js';
import { namedBy, settleArguments } from '../spec/arguments.js';
import { confineSpec } from '../spec/confinement.js';
import { withConstants } from '../spec/constants.js';
import { confineInputs, withLibraries } from '../spec/libraries.js';
import { assertDecoded, loadSpec } from '../spec/load.js';
import { assertFlagsSpare } from '../spec/overwriting.js';
import { unheededIn } from '../spec/own-flags.js';
import { requiredBy } from '../spec/required-states.js';
import { underWholeHeader } from '../spec/whole-header.js';
import { problemOf } from '../verdict/problem.js';
import { validateOptions, type Settings } from './options.js';
import { settingsFor } from './project.js';
import { answererOf } from './question.js';

/** What is known of a check even when planning it fails. */
interface PartialPlan {
  /** The caller's, with those of a project file. */
  settings: Settings;
  /** The user's own files. Those of the task may have other constants. */
  sources: Sources;
  /** The checker's name in the result. */
  name: string | undefined;
  /** The default checker, if it is not installed and this one takes its place. */
  standsInFor?: string;
  flags: Flag[];
  inputs: Inputs;
  /** What planning itself found. */
  remarks: Required<Pick<Evidence, 'gaps' | 'warnings'>>;
}

export type SoundPlan = PartialPlan & {
  task: Task;
  language: Language;
  checker: Checker;
  others: string[];
  /** The conditions that some state must meet. */
  required: string[];
  fault?: undefined;
};

/** A plan with a fault holds as much as was worked out before it. */
export type Plan = SoundPlan | (PartialPlan & { fault: Problem });

export async function plan(named: string, mode: Mode, given: Settings): Promise<Plan> {
  const path = resolveDotDot(named);
  const { confinement } = given;
  const entry = languageOf(path);
  const remarks: PartialPlan['remarks'] = { gaps: [], warnings: [] };
  const name = entry && (given.question ? builtinChecker(entry) : defaultChecker(entry, mode))?.name;
  const known: PartialPlan = {
    settings: given,
    sources: new Sources(given.overlay),
    name,
    flags: [],
    inputs: { files: [] },
    remarks,
  };
  try {
    validateOptions(given);
    if (confinement) confineSpec(path, confinement);
    known.inputs.files.push(path);
    const listed = given.findsProject && !given.project && entry ? await settingsFor(path, entry, given) : given;
    const settings = given.question && entry ? { ...listed, engine: answererOf(entry, given) } : listed;
    known.settings = settings;
    const { config, constants = {} } = settings;
    const { sources, libraries } = withLibraries(known.sources, settings.libraries);
    known.sources = sources;
    const loaded = await loadSpec(path, sources);

    if (config !== undefined && !loaded.language.secondHeader) {
      throw new Refusal(
        'bad-config',
        `${config} cannot go with ${path}: a ${loaded.entry.name} spec has no configuration`,
      );
    }

    const { choice, checker, request } = await underWholeHeader(
      loaded,
      mode,
      settings,
      { sources, libraries },
      ({ entry: chosen, standsInFor }) => Object.assign(known, { name: chosen.name, standsInFor }),
    );
    const { grammar } = checker;
    const flags = settleArguments(request, (gap) => {
      remarks.gaps.push(gap);
      remarks.warnings.push(gap.message);
    });
    remarks.warnings.push(...unheededIn(settings, flags, loaded.entry));
    Object.assign(known, { flags, name: checker.nameUnder?.(flags) ?? known.name });

    const task: Task = {
      spec: loaded.file,
      flags,
      sources,
      libraries,
      config: namedBy(flags, grammar, 'config') ?? config,
    };
    const { language } = loaded;
    const vettedInputs = (each: Task): Inputs => {
      const inputs = inputsOf(checker, each);
      if (confinement) confineInputs(inputs, confinement.root);
      for (const file of inputs.files) assertDecoded(file, language, sources);
      return inputs;
    };
    const written = vettedInputs(task);
    const edited = withConstants(task, language, constants);
    // A constant's value is spec text, so it may read what the spec as written does not.
    const read = edited === task ? written : vettedInputs(edited);
    const inputs = { ...read, files: [...new Set([...written.files, ...read.files])] };
    assertFlagsSpare([inputs.files, settings.audit ?? []].flat(), flags, grammar);
    const required = requiredBy(loaded, request.header, settings);
    return { ...known, task: edited, language, checker, inputs, others: choice.others, required };
  } catch (error) {
    return { ...known, fault: problemOf(error) };
  }
}

export function digestsOf({ inputs, sources }: Plan): Digest[] {
  return inputs.files.map((path) => sources.digest(path));
}

function inputsOf(checker: Checker, task: Task): Inputs {
  const inputs = checker.inputs(task);
  const named = task.flags.flatMap(({ name, values }) =>
    checker.grammar.rule(name, values)?.file === 'read' ? values.slice(-1) : [],
  );
  return { ...inputs, files: [...new Set([task.spec.path, ...inputs.files, ...named])] };
}
