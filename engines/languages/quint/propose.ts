/** The models among a set of Quint files. */
import { createRequire } from 'node:module';
import { basename, extname, join } from 'node:path';
import { Refusal } from '../../evidence.js';
import type { Host } from '../../host.js';
import { commentLines, HEADER_LINES } from '../../kit/header.js';
import { readJsonObject } from '../../kit/json.js';
import type { SourceFile } from '../../kit/source.js';
import type { Proposal, Surroundings, Way } from '../../language.js';
import { declaresInvariant, declaresTest, filesOf } from './source.js';
import type { SurveyReply, SurveyRequest } from './survey-child.js';
import type { Runnable, Survey } from './survey.js';

/** A whole search if one ends, else a bound that Apalache reaches quickly. */
const WAYS: Way[] = [{ engine: 'builtin' }, { engine: 'apalache', args: ['--max-steps=5'] }];
const NO_MACHINE = 'no module has both an init and a step action';
const NO_PROPERTY = 'it declares no invariant, and no definition looks like one';

export async function propose(
  paths: string[],
  { sources }: Surroundings,
  host: Pick<Host, 'run' | 'workspace'>,
): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  const specs: SourceFile[][] = [];
  for (const spec of paths) {
    try {
      const files = filesOf(sources.read(spec), sources);
      if (isTestFile(sources.read(spec)) && !saysHowToCheck(files)) proposals.push({ spec });
      else if (saysHowToCheck(files) || files.some(({ text }) => /\bvar\b/.test(text))) specs.push(files);
      else proposals.push({ spec, skip: 'a library of definitions, with no state' });
    } catch (error) {
      // A file that cannot be read is left to its check, which says why.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  const surveys = specs.length > 0 ? await surveyAll(specs, host) : [];
  return [...proposals, ...specs.flatMap((files, at) => modelsOf(files, surveys[at]))];
}

/** Then nothing is guessed, and the author's own bound and checker stand. */
function saysHowToCheck(files: SourceFile[]): boolean {
  return settingsIn(files[0]?.text ?? '').some(
    (line) =>
      !line.startsWith('REACH') && (/--(invariant|temporal|inductive)/.test(line) || files.some(declaresInvariant)),
  );
}

function settingsIn(source: string): string[] {
  return [...commentLines(source, { line: ['//'], block: ['/*', '*/'] })].flatMap(({ line, text }) =>
    line <= HEADER_LINES && /^([A-Z]+-ARGS|ENGINE|REACH):/.test(text) ? text : [],
  );
}

/** With a step or a constant of its own it is a model, or a part of one. */
function isTestFile(file: SourceFile): boolean {
  return declaresTest(file) && !/\b(action\s+(step|next)\b|const\s+\w+\s*:)/i.test(file.text);
}

async function surveyAll(specs: SourceFile[][], host: Pick<Host, 'run' | 'workspace'>): Promise<(Survey | null)[]> {
  const replyFile = join(host.workspace.root, 'surveys');
  await host.run({
    program: process.execPath,
    args: [createRequire(import.meta.url).resolve('#quint-survey')],
    input: JSON.stringify({ specs, replyFile } satisfies SurveyRequest),
    env: { NODE_OPTIONS: undefined },
  });
  const { surveys } = (readJsonObject(replyFile) ?? {}) as Partial<SurveyReply>;
  if (!surveys) throw new Refusal('engine-failed', "Quint's parser did not get through the .qnt files");
  return surveys;
}

function modelsOf(files: SourceFile[], found: Survey | null | undefined): Proposal[] {
  const { path: spec, text } = files[0] as SourceFile;
  if (saysHowToCheck(files)) {
    const main = /--main[= ]+(\w+)/.exec(settingsIn(text).join(' '))?.[1] ?? basename(spec, extname(spec));
    const { conditions } = found?.runnable.find(({ module }) => module === main) ?? found?.runnable.at(-1) ?? {};
    return [{ spec, conditions }];
  }
  if (!found) return [];
  const { runnable, open } = found;
  const hasClaim =
    files.some((file) => /\bassert\s*\(/.test(file.text)) || /REACH:|--deadlock/.test(settingsIn(text).join());
  if (runnable.length > 0) return runnable.map((each) => modelOf(spec, each, runnable.length > 1, hasClaim));
  return [
    { spec, skip: open.length > 0 ? `no module gives values to the constants of ${open.join(', ')}` : NO_MACHINE },
  ];
}

/** `hasClaim` if there may be something to check besides its conditions. */
function modelOf(spec: string, runnable: Runnable, isNamed: boolean, hasClaim: boolean): Proposal {
  const { module, init, step, conditions, declaresInvariant: isDeclared } = runnable;
  const name = isNamed ? [module, ...init.split('::').slice(0, -1)].join('::') : undefined;
  const args = [
    `--main=${module}`,
    ...(init === 'init' ? [] : [`--init=${init}`]),
    ...(step === 'step' ? [] : [`--step=${step}`]),
  ];
  const model = { spec, name, args, ways: WAYS, conditions };
  // An author who declares invariants has chosen among the conditions, but Quint cannot declare a temporal property so.
  const guesses = conditions.filter(({ unfit, isTemporal }) => !unfit && (isTemporal || !isDeclared));
  if (guesses.length === 0) return isDeclared || hasClaim ? model : { ...model, skip: NO_PROPERTY };
  const argsFor = (names: string[]): string[] =>
    [false, true].flatMap((isTemporal) => {
      const taken = guesses.filter((each) => each.isTemporal === isTemporal && names.includes(each.name));
      const list = taken.map((each) => each.name).join(',');
      return list ? `--${isTemporal ? 'temporal' : 'invariant'}=${list}` : [];
    });
  return { ...model, guesses: { names: guesses.map((each) => each.name), argsFor } };
}
