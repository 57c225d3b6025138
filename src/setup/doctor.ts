/** Tests each engine by using it: a passing model must pass, and a failing one must fail where it should. */
import type { Checkup, Installation } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { JAVA_REMEDY } from '../../engines/kit/prerequisites.js';
import { loadCheckers } from '../../engines/registry.js';
import { PINS } from '../../install/pins.js';
import { checkSpec } from '../check/check.js';
import { timeoutOf, type CheckOptions } from '../check/options.js';
import { withHost } from '../run/host.js';
import { Scratch } from '../run/workspace.js';
import { problemOf } from '../verdict/problem.js';
import { EXIT_CODES, SCHEMA_VERSION, type ExitCode, type Result, type Verdict } from '../verdict/result.js';
import { unmetNeeds } from './needs.js';

type TrialModel = 'passing' | 'failing';

export interface Diagnosis {
  name: string;
  status: 'OK' | 'MISSING' | 'BROKEN';
  /** A problem with it does not fail the whole. */
  optional: boolean;
  path: string | null;
  version: string | null;
  pin: string | null;
  java: NonNullable<Installation['java']> | null;
  checks: { model: TrialModel; verdict: Verdict; ok: boolean }[];
  problem: string | null;
  warnings: string[];
  fix: string | null;
}

export interface DoctorResult {
  schema: typeof SCHEMA_VERSION;
  verdict: Verdict;
  exitCode: ExitCode;
  message: string;
  engines: Diagnosis[];
}

export interface DoctorOptions extends Pick<CheckOptions, 'timeoutMs' | 'onOutput' | 'signal'> {
  onDiagnosis?: (diagnosis: Diagnosis) => void;
}

export async function doctor(names: string[], options: DoctorOptions = {}): Promise<DoctorResult> {
  const all = (await loadCheckers()).flatMap(({ checkup }) => checkup ?? []);
  const known = [...new Set(all.map(({ name }) => name))];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new Refusal('bad-usage', `unknown engine "${unknown}"; there are ${known.join(', ')}`);
  }

  const engines: Diagnosis[] = [];
  for (const engine of known.filter((name) => names.length === 0 || names.includes(name))) {
    // The built-in checker has a checkup for each language.
    const found: Diagnosis[] = [];
    for (const checkup of all.filter(({ name }) => name === engine))
      found.push(await diagnose({ ...checkup, optional: checkup.optional && names.length === 0 }, options));
    const diagnosis = found.reduce((worst, each) => (worst.status === 'OK' && each.status !== 'OK' ? each : worst));
    // They matter only where the engine does not work: a local build may need less than the release.
    const pins = diagnosis.status === 'OK' ? [] : PINS.filter(({ name }) => name === engine);
    diagnosis.warnings = [...diagnosis.warnings, ...pins.flatMap(unmetNeeds)];
    engines.push(diagnosis);
    options.onDiagnosis?.(diagnosis);
  }
  const failing = engines.filter(({ status, optional }) => status !== 'OK' && !optional);
  const verdict = failing.length > 0 ? 'ERROR' : 'PASS';
  const message =
    failing.map(({ name, status }) => `${name} is ${status}`).join(', ') ||
    `working: ${engines.flatMap(({ name, status }) => (status === 'OK' ? name : [])).join(', ')}`;
  return { schema: SCHEMA_VERSION, verdict, exitCode: EXIT_CODES[verdict], message, engines };
}

async function diagnose(checkup: Checkup, options: DoctorOptions): Promise<Diagnosis> {
  const { name, optional = false, remedy } = checkup;
  const pin = PINS.find((each) => each.name === name)?.version ?? null;
  const blank = { name, optional, path: null, version: null, pin, java: null, checks: [], warnings: [] };
  const supervision = { ...options, timeoutMs: timeoutOf(options) };

  let found: Installation;
  try {
    found = await withHost(supervision, (host) => checkup.inspect(host));
  } catch (error) {
    const { reason, message, advice = remedy } = problemOf(error);
    return { ...blank, status: reason === 'engine-missing' ? 'MISSING' : 'BROKEN', problem: message, fix: advice };
  }

  const trials = await Promise.all((['passing', 'failing'] as const).map((model) => trial(checkup, model, options)));
  const wrong = trials.find(({ ok }) => !ok);
  const version = trials[0]?.result.engine?.version ?? found.version;
  const { path, java = null, warnings = [] } = found;
  const oldJava = java?.version && java.version < java.needs ? `Java ${java.version} is too old` : undefined;
  const missing = wrong?.result.reason === 'engine-missing' ? wrong.result.advice : null;
  const offPin = pinWarning(version, pin);
  return {
    ...blank,
    status: wrong ? 'BROKEN' : 'OK',
    path,
    version,
    java,
    checks: trials.map(({ model, ok, result }) => ({ model, verdict: result.verdict, ok })),
    problem: wrong
      ? (oldJava ?? `the ${wrong.model} model gave ${wrong.result.verdict}: ${wrong.result.message}`)
      : null,
    warnings: offPin ? [...warnings, offPin] : warnings,
    fix: wrong && oldJava ? JAVA_REMEDY : (wrong ?? offPin) ? (missing ?? remedy) : null,
  };
}

function pinWarning(version: string | null, pin: string | null): string | undefined {
  // A pin may be a month, and the version a moment in it.
  if (pin === null || version === pin || version?.startsWith(`${pin}.`)) return undefined;
  return version ? `version ${version} is off the pin` : 'its version cannot be told, so it may be off the pin';
}

async function trial(
  checkup: Checkup,
  model: TrialModel,
  options: DoctorOptions,
): Promise<{ model: TrialModel; result: Result; ok: boolean }> {
  const scratch = new Scratch();
  try {
    const [spec = ''] = Object.entries(checkup.model(model)).map(([file, text]) => scratch.write(file, `${text}\n`));
    // A second opinion would find the violation that a broken engine misses.
    const alone = { cache: false, coldStart: true, secondOpinion: false };
    const result = await checkSpec(spec, checkup.mode, { ...options, ...alone });
    const ok =
      model === 'failing'
        ? result.properties.some(({ name, status }) => name === (checkup.breaks ?? 'Small') && status === 'violated')
        : checkup.samples
          ? result.reason === 'sampled'
          : result.verdict === 'PASS';
    return { model, result, ok };
  } finally {
    scratch.remove();
  }
}
