/** Saves a killed mutant as the spec's buggy twin, once it is seen to fail as a sweep would demand. */
import { lstatSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { argvOf } from '../../engines/kit/flags.js';
import {
  commentLines,
  directiveOf,
  HEADER_LINES,
  type CommentSyntax,
  type Directive,
} from '../../engines/kit/header.js';
import { Sources } from '../../engines/kit/sources.js';
import type { Language } from '../../engines/language.js';
import { languageOf } from '../../engines/registry.js';
import type { Mutator } from '../../engines/mutation.js';
import { checkSpec } from '../check/check.js';
import type { SoundPlan } from '../check/plan.js';
import { contradiction, expectationOf } from '../spec/expectation.js';
import { loadSpec } from '../spec/load.js';
import { argumentsOf } from '../spec/own-flags.js';
import type { Lab } from './lab.js';
import type { Trial } from './trial.js';
import type { MutationResult } from './types.js';

const MOST_ATTEMPTS = 5;
/** One for each directive. */
const MOST_ADDED_LINES = 5;

type Saved = Pick<MutationResult, 'twin' | 'warnings'>;

export async function writeTwin(
  path: string,
  trials: Trial[],
  planned: SoundPlan,
  mutator: Mutator,
  lab: Lab,
): Promise<Saved> {
  const { ending, twinSuffix } = planned.language.template;
  const stem =
    basename(path).slice(0, -(path.toLowerCase().endsWith(ending) ? ending : extname(path)).length) + twinSuffix;
  let [attempts, why] = [0, 'no killed mutant can be saved as one'];
  for (const { mutation, result, killedBy } of trials.filter(({ status }) => status === 'killed').sort(byMerit)) {
    const broken = result.properties.find(({ name, status }) => status === 'violated' && killedBy.includes(name));
    const expect = broken ? `VIOLATION ${broken.name}` : 'VIOLATION';
    const files = mutator.twin(planned.task, { path: mutation.path, text: lab.textOf(mutation) }, stem, expect);
    const paths = Object.keys(files ?? {});
    const spec = paths.find((each) => each.endsWith(ending)) ?? paths.find(languageOf);
    if (!files || spec === undefined) continue;
    const taken = paths.find((each) => lstatSync(each, { throwIfNoEntry: false }));
    if (taken !== undefined) return refused(`${taken} exists`);

    const whole = {
      ...files,
      [spec]: withDirectivesInHeader(withSettings(files[spec] ?? '', planned), planned.language.header),
    };
    const fault = await faultInSweep(spec, whole, planned);
    if (fault === undefined) return save(whole);
    why = `a sweep would not accept it: ${fault}`;
    if (++attempts === MOST_ATTEMPTS) break;
  }
  return refused(why);
}

/** The best twin breaks a property by a missing guard, in a few steps, and not from the start. */
function byMerit(a: Trial, b: Trial): number {
  const flaws = ({ result, mutation }: Trial): number[] => {
    const states = result.trace?.states.length ?? Number.MAX_SAFE_INTEGER;
    return [Number(result.reason === 'deadlock'), Number(states === 1), Number(mutation.rule !== 'drop-guard'), states];
  };
  const theirs = flaws(b);
  return flaws(a).reduce((order, flaw, at) => order || flaw - (theirs[at] ?? 0), 0);
}

/** A sweep has neither this run's command line nor the spec's entry in rsm.json, so the header takes what they said. */
function withSettings(text: string, { settings, language: { header }, flags, checker }: SoundPlan): string {
  const [{ engine, modelArgs }, args] = [settings, argumentsOf(settings)];
  if (typeof header === 'function' || (engine === undefined && args.length === 0 && !modelArgs?.tokens.length))
    return text;
  const headerFlags = flags.filter(({ name, values }) => checker.grammar.rule(name, values)?.names !== 'config');
  const added = [
    engine && `ENGINE: ${engine}`,
    headerFlags.length > 0 && `VERIFY-ARGS: ${argvOf(headerFlags).join(' ')}`,
  ];
  const replaced = directivesIn(text, header)
    .filter(({ name }) => name === 'VERIFY-ARGS' || (name === 'ENGINE' && engine))
    .map(({ line }) => line);
  return [
    ...added.flatMap((line) => (line ? `${String(header.line[0])} ${line}` : [])),
    ...text.split('\n').filter((_, index) => !replaced.includes(index + 1)),
  ].join('\n');
}

/** The lines that a twin gains at its top may have pushed a directive out of the header. */
function withDirectivesInHeader(text: string, syntax: Language['header']): string {
  if (typeof syntax === 'function') return text;
  const directives = directivesIn(text, syntax);
  if (directives.every(({ line }) => line <= HEADER_LINES)) return text;
  const lines = text.split('\n');
  // The rest of the line stays, since it may close a comment.
  for (const { name, value, line } of directives)
    lines[line - 1] = (lines[line - 1] ?? '').replace(`${name}:`, '').replace(value, '').trimEnd();
  return [...directives.map(({ name, value }) => `${String(syntax.line[0])} ${name}: ${value}`), ...lines].join('\n');
}

function directivesIn(text: string, syntax: CommentSyntax): Directive[] {
  return [...commentLines(text, syntax)]
    .filter(({ line }) => line <= HEADER_LINES + MOST_ADDED_LINES)
    .flatMap((comment) => directiveOf(comment) ?? []);
}

async function faultInSweep(
  path: string,
  overlay: Record<string, string>,
  { settings }: SoundPlan,
): Promise<string | undefined> {
  const { timeoutMs, heap, libraries, cache, signal, services } = settings;
  const expected = expectationOf(path, (await loadSpec(path, new Sources(overlay))).header);
  const result = await checkSpec(path, 'verify', { timeoutMs, heap, libraries, cache, signal, services, overlay });
  return result.verdict === 'VIOLATION' ? contradiction(expected, result) : `${result.verdict}, ${result.message}`;
}

/** All of the files or none. */
function save(files: Record<string, string>): Saved {
  const twin: string[] = [];
  try {
    for (const [path, text] of Object.entries(files)) {
      writeFileSync(path, text, { flag: 'wx' });
      twin.push(path);
    }
    return { twin, warnings: [] };
  } catch (error) {
    for (const path of twin) rmSync(path);
    return refused((error as Error).message);
  }
}

function refused(why: string): Saved {
  return { twin: [], warnings: [`no twin was written: ${why}`] };
}
