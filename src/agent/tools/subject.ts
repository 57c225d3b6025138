/** The spec that a call is about, and the settings that it is checked with. */
import { z } from 'zod';
import type { Settings } from '../../check/options.js';
import { progressText } from '../../report/text.js';
import { withInline } from '../inline.js';
import { fromRoot } from '../root.js';
import { BadArguments, LONGEST_TRACE, type Call } from '../tool.js';

export const ENDINGS = {
  machine: '.sm.json',
  z3: '.smt2',
  fizzbee: '.fizz',
  quint: '.qnt',
  tla: '.tla',
  lean: '.lean',
};
const ARGUMENT_FOR = new Map([
  ['--const', 'constants'],
  ['--engine', 'engine'],
  ['--model', 'model'],
  ['--strict', 'strict'],
  ['--threads', 'threads'],
  ['--timeout', 'timeout_sec'],
]);

export type LanguageName = keyof typeof ENDINGS;
export const LANGUAGE = z.enum(Object.keys(ENDINGS) as LanguageName[]);

export const COMMON = {
  mode: z
    .enum(['check', 'verify'])
    .default('check')
    .describe(
      'Unless it names an engine, a Quint spec is only sampled by check, and goes to Apalache under verify. The built-in checker stands in for Apalache or TLC where that is not installed.',
    ),
  strict: z.boolean().optional().describe('Makes a bounded or vacuous PASS UNPROVEN.'),
  deadlock: z.boolean().optional().describe('Makes a Quint or TLA+ state with no successor a VIOLATION.'),
  profile: z.boolean().optional().describe('Says which variables and actions make a model large.'),
  symmetry: z
    .array(z.string())
    .optional()
    .describe('Quint sets whose members are interchangeable, to search far fewer states.'),
  threads: z.int().min(1).optional().describe('For one search. The default is every core.'),
  args: z.array(z.string()).optional().describe("Flags for the engine, as a spec's header may have them."),
  engine: z
    .string()
    .optional()
    .describe(
      'The checker, where the language has several. For Quint and TLA+, builtin searches every state and needs no install.',
    ),
  constants: z
    .record(z.string(), z.union([z.string(), z.int()], 'expected a string or a whole number'))
    .optional()
    .describe('Values for constants, as the language writes them: {"N": "3"}.'),
  timeout_sec: z.number().positive().optional().describe('For each spec. The default is 300.'),
  max_trace_states: z
    .int()
    .min(2)
    .default(LONGEST_TRACE)
    .describe('A longer trace loses its middle, and says so in `omitted`.'),
  full: z.boolean().optional().describe('Gives the whole result, not its short form.'),
};

export const CHECK = z.strictObject({
  path: z.string().optional().describe('A spec under the root folder. Give this, or source and language.'),
  model: z.string().optional().describe("The name of one of that spec's models in rsm.json."),
  source: z.string().optional().describe('The text of a spec. It can import no file.'),
  language: LANGUAGE.optional(),
  config: z.string().optional().describe('The .cfg of inline TLA+ source.'),
  ...COMMON,
});

type Subject = Partial<z.output<typeof CHECK>>;

export function withSpec<R>(
  given: Subject,
  call: Call,
  work: (path: string, settings: Settings) => Promise<R>,
): Promise<R> {
  const { path, source, model } = given;
  if ((path === undefined) === (source === undefined))
    throw new BadArguments('give either path, or source and language');
  // Ignored, either would leave the caller with the verdict of another model.
  if (path !== undefined && given.config !== undefined)
    throw new BadArguments('config goes with source; with a path, give args: ["-config", "its/path.cfg"]');
  if (source !== undefined && model !== undefined) throw new BadArguments('model goes with a path that rsm.json lists');
  const settings: Settings = {
    ...settingsOf(given, call),
    onProgress: (progress) => call.progress(progressText(progress)),
  };
  return path === undefined
    ? withInline(filesOf(given), settings, work)
    : work(fromRoot(path, call.rootNames), { ...settings, model, findsProject: true });
}

export function settingsOf(given: Subject, { signal, confinement }: Call): Settings {
  for (const [flag = ''] of given.args?.map((word) => word.split('=')) ?? []) {
    const argument = ARGUMENT_FOR.get(flag);
    if (argument) throw new BadArguments(`${flag} is not for the engine: use the argument ${argument}`);
  }
  return {
    args: given.args,
    engine: given.engine,
    constants:
      given.constants &&
      Object.fromEntries(Object.entries(given.constants).map(([name, value]) => [name, String(value)])),
    strict: given.strict,
    deadlock: given.deadlock,
    profile: given.profile,
    threads: given.threads,
    symmetry: given.symmetry,
    timeoutMs: given.timeout_sec && 1000 * given.timeout_sec,
    signal,
    confinement,
  };
}

function filesOf({ source = '', language, config }: Subject): Record<string, string> {
  if (!language) throw new BadArguments('source needs a language');
  if ((language === 'tla') !== (config !== undefined))
    throw new BadArguments('TLA+ source needs a config, and no other takes one');
  // TLC wants the file named as its module, and Quint takes that name for the main one.
  const stem =
    [...source.matchAll(language === 'tla' ? /----\s*MODULE\s+(\w{1,99})/g : /^module\s+(\w{1,99})/gm)].at(
      language === 'tla' ? 0 : -1,
    )?.[1] ?? 'spec';
  return { [stem + ENDINGS[language]]: source, ...(config !== undefined && { [`${stem}.cfg`]: config }) };
}
