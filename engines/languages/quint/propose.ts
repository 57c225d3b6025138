/** The models among a set of Quint files. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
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
      if (saysHowToCheck(files) || isTestFile(sources.read(spec))) proposals.push({ spec });
      else if (files.some(({ text }) => /\bvar\b/.test(text))) specs.push(files);
      else proposals.push({ spec, skip: 'a library of definitions, with no state' });
    } catch (error) {
      // A file that cannot be read is left to its check, which says why.
      if (!(error instanceof Refusal)) throw error;
    }
  }
  const surveys = specs.length > 0 ? await surveyAll(specs, host) : [];
  return [
    ...proposals,
    ...specs.flatMap(([file], at) => (file && surveys[at] ? modelsOf(file.path, surveys[at]) : [])),
  ];
}

/** Then nothing is guessed, and the author's own bound and checker stand. */
function saysHowToCheck(files: SourceFile[]): boolean {
  const settings = [...commentLines(files[0]?.text ?? '', { line: ['//'], block: ['/*', '*/'] })].filter(
    ({ line, text }) => line <= HEADER_LINES && /^([A-Z]+-ARGS|ENGINE):/.test(text),
  );
  return settings.some(({ text }) => /--(invariant|temporal|inductive)/.test(text) || files.some(declaresInvariant));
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

function modelsOf(spec: string, { runnable, open }: Survey): Proposal[] {
  if (runnable.length > 0) return runnable.map((each) => modelOf(spec, each, runnable.length > 1));
  return [
    { spec, skip: open.length > 0 ? `no module gives values to the constants of ${open.join(', ')}` : NO_MACHINE },
  ];
}

function modelOf(spec: string, runnable: Runnable, isNamed: boolean): Proposal {
  const { module, init, step, guesses } = runnable;
  const name = isNamed ? [module, ...init.split('::').slice(0, -1)].join('::') : undefined;
  const args = [
    `--main=${module}`,
    ...(init === 'init' ? [] : [`--init=${init}`]),
    ...(step === 'step' ? [] : [`--step=${step}`]),
  ];
  const model = { spec, name, args, ways: WAYS };
  if (runnable.declaresInvariant) return model;
  if (guesses.length === 0) return { ...model, skip: 'it declares no invariant, and no definition looks like one' };
  return { ...model, guesses: { names: guesses, argsFor: (names) => [`--invariant=${names.join(',')}`] } };
}
