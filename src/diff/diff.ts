/** What a change did to a model, or to every model under a folder. */
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import pLimit from 'p-limit';
import { Refusal } from '../../engines/evidence.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import { isFile } from '../../engines/kit/source.js';
import { languageOf } from '../../engines/registry.js';
import { validateOptions } from '../check/options.js';
import { underProject } from '../check/project.js';
import { mapStrings } from '../run/host.js';
import { defaultJobs } from '../run/jobs.js';
import { ServicePool } from '../run/services.js';
import { confinePath } from '../spec/confinement.js';
import { discover } from '../spec/discovery.js';
import { problemOf } from '../verdict/problem.js';
import type { Checkout } from './checkout.js';
import { both, compare } from './compare.js';
import { paired, traits, type Candidate, type Pair } from './pairing.js';
import { failedDiff, judged, noFindings, summarised } from './summary.js';
import type { Baseline, DiffResult, DiffSettings, ModelDiff, VersionSummary } from './types.js';
import { Version } from './version.js';

const MOST_STATES = 100_000;

/** Never rejects. */
export async function diffVersions(baseline: Baseline, path: string, settings: DiffSettings = {}): Promise<DiffResult> {
  const services = new ServicePool(settings.signal);
  let checkout: Checkout | undefined;
  let result: DiffResult;
  try {
    validate(baseline, path, settings);
    const { signal, confinement } = settings;
    const next = resolveDotDot(path);
    if (typeof baseline !== 'string') {
      const { Checkout } = await import('./checkout.js');
      checkout = await Checkout.at(baseline.base, next, { signal, isConfined: confinement !== undefined });
    }
    const old = checkout?.pathOf(next) ?? resolveDotDot(baseline as string);
    result = await new Comparison(old, next, { ...settings, services }, checkout).result();
  } catch (error) {
    result = failedDiff(problemOf(error));
  }
  if (settings.signal?.aborted) result = failedDiff({ reason: 'interrupted', message: 'it was cancelled' });
  result = checkout ? withRef(result, checkout) : result;
  checkout?.remove();
  await services.close();
  return result;
}

function validate(baseline: Baseline, path: string, settings: DiffSettings): void {
  validateOptions(settings);
  const { maxStates = MOST_STATES, confinement } = settings;
  const older = typeof baseline === 'string' ? baseline : baseline.base;
  if (![older, path].every((each) => /^[^\0]+$/.test(each)))
    throw new Refusal('bad-usage', 'diff takes two specs or folders, or one and a git ref');
  if (!Number.isSafeInteger(maxStates) || maxStates < 1)
    throw new Refusal('bad-usage', `maxStates must be a whole number from 1, not "${maxStates}"`);
  for (const each of typeof baseline === 'string' ? [baseline, path] : [path]) {
    if (confinement) confinePath(each, confinement.root);
    if (typeof baseline === 'string' && !existsSync(each)) throw new Refusal('bad-input', `${each} does not exist`);
  }
}

class Comparison {
  private readonly isFolder: boolean;
  /** Those of the caller's constants that some model has. */
  private readonly taken = new Set<string>();

  constructor(
    private readonly old: string,
    private readonly next: string,
    private readonly settings: DiffSettings,
    private readonly checkout: Checkout | undefined,
  ) {
    const kinds = [old, next].filter(existsSync).map((each) => statSync(each).isDirectory());
    if (kinds.length === 0)
      throw new Refusal('bad-input', `${next} does not exist, and did not at ${String(checkout?.ref)}`);
    if (new Set(kinds).size > 1)
      throw new Refusal('bad-usage', `of ${old} and ${next}, one is a folder and the other is not`);
    this.isFolder = kinds.includes(true);
  }

  async result(): Promise<DiffResult> {
    const { heap, constants = {}, model } = this.settings;
    if (this.isFolder && model !== undefined)
      throw new Refusal('bad-usage', '--model goes with one spec, not a folder');
    const pairs = this.isFolder ? await this.pairsInFolders() : [await this.onlyPair()];
    // Each comparison runs two searches.
    const limit = pLimit(Math.ceil(defaultJobs(heap) / 2));
    const results = await Promise.all(pairs.map((pair) => limit(() => this.diffOf(pair))));
    const unused = Object.keys(constants).filter((name) => !this.taken.has(name));
    if (unused.length > 0 && results.every(({ verdict }) => verdict !== 'ERROR'))
      throw new Refusal('bad-usage', `no spec of either version has a constant ${unused.join(' or ')}`);
    return !this.isFolder && results[0] ? results[0] : summarised(results);
  }

  /** A file that an option names is taken as it was too. The copy's paths never come again, so nothing is cached. */
  private get oldSettings(): DiffSettings {
    const { settings, checkout } = this;
    if (!checkout) return settings;
    const { libraries, args, confinement } = settings;
    const root = confinement && checkout.pathOf(confinement.root);
    if (root !== undefined) mkdirSync(root, { recursive: true });
    return {
      ...settings,
      cache: false,
      libraries: libraries?.map((each) => checkout.thenOrNow(each)),
      args: args?.map((word) => (languageOf(word) && isFile(word) ? checkout.thenOrNow(word) : word)),
      confinement: confinement && root !== undefined ? { ...confinement, root } : undefined,
    };
  }

  private async pairsInFolders(): Promise<Pair[]> {
    const [old, next] = [
      await modelsIn(this.old, this.oldSettings, this.next),
      await modelsIn(this.next, this.settings, this.next),
    ];
    if (old.length + next.length === 0) throw new Refusal('bad-input', `${this.next} holds no specs in either version`);
    return paired(old, next);
  }

  private async onlyPair(): Promise<Pair> {
    const { checkout } = this;
    const candidate = (path: string, settings: DiffSettings, place = ''): Candidate | undefined =>
      existsSync(path) ? { path, place, settings: { ...settings, findsProject: true } } : undefined;
    const [old, next] = [candidate(this.old, this.oldSettings), candidate(this.next, this.settings)];
    if (old || !next || !checkout) return [old, next];

    // It may have had another name in its folder.
    const others = await modelsIn(dirname(this.old), this.oldSettings, '.').catch(() => []);
    const gone = others.flatMap(({ path, place }) =>
      existsSync(checkout.originalOf(path)) ? [] : (candidate(path, this.oldSettings, place) ?? []),
    );
    return paired(gone, [next])[0] ?? [old, next];
  }

  private async diffOf(pair: Pair): Promise<ModelDiff> {
    const [old, next] = pair;
    const summaryOf = (candidate: Candidate | undefined): VersionSummary | null => {
      if (!candidate) return null;
      const spec = this.shown(candidate.path, candidate === old);
      return { spec, label: spec + traits(candidate).replace(/.+/s, ' [$&]'), states: null, edges: null };
    };
    const versions = { old: summaryOf(old), new: summaryOf(next) };
    const status = !old ? 'added' : !next ? 'removed' : old.place === next.place ? 'compared' : 'renamed';
    const known = { spec: (versions.new ?? versions.old)?.spec ?? null, status, ...versions } as const;
    try {
      this.settings.signal?.throwIfAborted();
      const [before, after] = await both(pair, async (each) => each && this.versionOf(each));
      // Two specs that the user names are searched in any case, for their counts.
      const fingerprint = this.isFolder || this.checkout ? before?.fingerprint : undefined;
      if (fingerprint !== undefined && fingerprint === after?.fingerprint)
        return judged({ ...noFindings(), ...known, status: status === 'renamed' ? status : 'untouched' });
      return await compare([before, after], known, this.settings.maxStates ?? MOST_STATES);
    } catch (error) {
      // Nobody can mend a model that is gone.
      return next ? failedDiff(problemOf(error), known) : judged({ ...noFindings(), ...known });
    }
  }

  private async versionOf({ path, settings, fault }: Candidate): Promise<Version> {
    if (fault) throw new Refusal(fault.reason, fault.message, fault);
    // Only Quint is slow enough to load that its process is worth keeping.
    const services = this.isFolder || languageOf(path)?.name === 'Quint' ? settings.services : undefined;
    const version = await Version.of(path, { ...settings, services });
    for (const name of Object.keys(version.settings.constants ?? {})) this.taken.add(name);
    return version;
  }

  /** A spec of the copy is shown under the path that it had in the working tree. */
  private shown(path: string, isOld: boolean): string {
    return isOld && this.checkout ? join(this.next, relative(this.old, path)) : path;
  }
}

/** `named` is the folder as the user gave it, from which a glob may start too. */
async function modelsIn(folder: string, settings: DiffSettings, named: string): Promise<Candidate[]> {
  if (!existsSync(folder)) return [];
  const prefix = join(named, '/');
  const exclude = settings.exclude?.flatMap((glob) =>
    glob.startsWith(prefix) ? [glob, `./${glob.slice(prefix.length)}`] : glob,
  );
  const { specs, project } = await discover(folder, { ...settings, exclude, mode: 'verify' });
  return specs.map(({ path, model, fault }) => ({
    path,
    place: relative(folder, path),
    // The checker that a model names gives its verdict, and need have no graph.
    settings: { ...underProject({ ...settings, inSweep: true }, project, model), engine: settings.engine },
    fault,
  }));
}

function withRef<Result extends DiffResult>(result: Result, checkout: Checkout): Result {
  const { message, advice, location } = result;
  return {
    ...result,
    ...mapStrings({ message, advice, location }, (text) => checkout.withRef(text)),
    ...('results' in result && { results: result.results.map((each) => withRef(each, checkout)) }),
    base: checkout.ref,
  };
}
