/** A spec's copy in the workspace, with all that FizzBee reads beside it, and the searches of it. */
import { rmSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Evidence, Gap, Problem } from '../../evidence.js';
import type { Command, Run } from '../../host.js';
import { argvOf, withFlag, type Flag } from '../../kit/flags.js';
import { frontMatterOf, partPath, starFiles } from '../../languages/fizz/source.js';
import { loadArtefacts, type Artefacts } from './artefacts.js';
import { claimsOf, partsOf, SELF } from './ast.js';
import { closingOf, graphSize } from './closing.js';
import { Copy, type Doubt, type Variant } from './copy.js';
import { parseProblem } from './diagnosis.js';
import { searchModeOf } from './flags.js';
import { lostStepsDoubt } from './recheck.js';
import { detectsDeadlock, overridden, withSettings } from './settings.js';
import { sharedChoice } from './shared-choices.js';
import { launcherOf, locateFizz } from './tool.js';

/** The wrapper has no way only to parse. With these two, it parses and then the checker refuses to start. */
const PARSE_ONLY = ['--preinit-hook', 'pass', '--preinit-hook-file', 'none'];

export interface SearchRun {
  flags: Flag[];
  run: Run;
  folder: string;
  artefacts: Artefacts;
}

type Supervision = Pick<Command, 'timeoutMs' | 'watch'>;

export class Stage {
  readonly main: Copy;
  /** The specs that it composes or refines. The first search reveals them. */
  readonly parts: Copy[] = [];
  /** The text of `fizz.yaml`. */
  readonly yaml: string | undefined;
  readonly version: string | undefined;
  /** Set if the first search shows that the spec cannot be checked as written. */
  fault: Problem | undefined;
  private readonly launcher: Command;
  private searches = 0;
  /** Set once copies were made to tell more states apart: the count before, which is the one that FizzBee's users know. */
  private separation: { names: string[]; states: number | undefined } | undefined;

  constructor(
    private readonly job: Job,
    private readonly variant?: Variant,
  ) {
    const { spec, workspace } = job;
    this.main = new Copy(basename(spec.path, extname(spec.path)), spec, job, variant);
    this.yaml = stageNeighbours(job, variant);
    const fizz = locateFizz(job);
    this.launcher = launcherOf(fizz, workspace);
    this.version = fizz.version ?? undefined;
  }

  /** Runs again if the syntax tree shows parts to parse or something to mend, and again if states may have been merged. */
  async firstSearch(flags: Flag[], supervise?: () => Supervision): Promise<SearchRun> {
    const { spec, sources } = this.job;
    const first = await this.search(flags, supervise?.());
    if (parseProblem(first.run, spec)) return first;
    // The wrapper parses only the file that it is given, so a first run of a composition just reveals its parts.
    for (const name of partsOf(first.artefacts.ast).filter((each) => each !== SELF)) {
      const part = new Copy(name, sources.read(partPath(spec, name)), this.job, this.variant);
      this.fault = (await this.parse(part)) ?? ((await part.mend()) ? await this.parse(part) : part.fault);
      if (this.fault) return first;
      this.parts.push(part);
    }
    const isMended = await this.main.mend(first.artefacts.ast);
    this.fault = this.main.fault;
    const mended = isMended || this.parts.length > 0 ? await this.search(flags, supervise?.()) : first;
    return !this.fault && (await this.separateStates(mended)) ? this.search(flags, supervise?.()) : mended;
  }

  /** One for each part whose steps FizzBee did not all join to the others', where that can have decided the result. */
  async lostSteps({ artefacts: { ast = {}, parts } }: SearchRun): Promise<Map<Copy, Doubt>> {
    const lost = new Map<Copy, Doubt>();
    // Fewer steps can hide a composition's violation, and fake a refinement's.
    const matters = ast.composition ? claimsOf(ast).length > 0 : parts.some(({ errorPath }) => errorPath);
    for (const copy of matters ? this.parts : []) {
      const part = parts.find(({ name }) => name === copy.name);
      const line = part?.ast && part.graph?.forks ? await sharedChoice(part.folder, part.ast) : undefined;
      if (line !== undefined) lost.set(copy, lostStepsDoubt(line, copy, ast));
    }
    return lost;
  }

  async search(flags: Flag[], supervision?: Supervision): Promise<SearchRun> {
    const folder = join(this.job.workspace.root, `out-${this.searches++}`);
    // Another stage of the job may have used it.
    rmSync(folder, { recursive: true, force: true });
    const run = await this.run([...argvOf(withFlag(flags, '--output-dir', folder)), this.main.argument], supervision);
    return { flags, run, folder, artefacts: await loadArtefacts(folder, this.main.parsed) };
  }

  /** By a part's name. The spec itself has none. */
  copyOf(name: string | undefined): Copy {
    return this.parts.find((part) => part.name === name) ?? this.main;
  }

  /** As the author set it, whatever the variant does. */
  detectsDeadlock(name: string | undefined): boolean {
    return detectsDeadlock(frontMatterOf(this.copyOf(name).file.text), ownYaml(this.job));
  }

  /** With the version, and with the author's line for a failure. */
  reported(evidence: Evidence): Evidence {
    const { failure } = evidence;
    const placed = failure?.location && { failure: { ...failure, location: this.main.at(failure.location.line) } };
    const { names = [], states } = this.separation ?? {};
    const ranOut = names.length > 0 && evidence.gaps?.some(({ reason }) => /^(timeout|out-of-memory)$/.test(reason));
    return {
      ...evidence,
      ...placed,
      ...(evidence.finished && states !== undefined && { distinctStates: states }),
      ...(ranOut && { gaps: [...(evidence.gaps ?? []), unseparated(names)] }),
      version: this.version,
    };
  }

  /** Rewrites the copies whose states FizzBee may have merged, and tells whether there were any. */
  private async separateStates(searched: SearchRun): Promise<boolean> {
    const { flags, run, artefacts } = searched;
    const { simulated, guided, graphless } = searchModeOf(flags);
    // The trace to a broken safety assertion is real, whatever else was merged.
    const isRefuted = artefacts.parts.some(({ errorPath }) => {
      const last = errorPath?.at(-1);
      return last?.Node.failedInvariants?.[0]?.length ?? last?.FailedInvariants?.[0]?.length;
    });
    const hasEnded = run.stoppedBy === 'exit' && run.exitCode === 0 && !parseProblem(run, this.job.spec);
    if (simulated || guided || graphless || isRefuted || artefacts.compositionFailed || !hasEnded) return false;

    const lost = await this.lostSteps(searched);
    const copies = [this.main, ...this.parts].filter((copy) => copy.blurred.length > 0 || lost.has(copy));
    for (const copy of copies) {
      await copy.separate(lost.has(copy));
      if (copy !== this.main) this.fault ??= await this.parse(copy);
    }
    const states = this.parts.length === 0 ? graphSize(closingOf(run.stdout, false).text)?.states : undefined;
    if (copies.length > 0) this.separation = { names: copies.flatMap(({ blurred }) => blurred), states };
    return copies.length > 0;
  }

  private async parse(part: Copy): Promise<Problem | undefined> {
    return parseProblem(await this.run([...PARSE_ONLY, part.argument]), part.file);
  }

  private run(args: string[], supervision?: Supervision): Promise<Run> {
    const { launcher } = this;
    return this.job.run({
      ...launcher,
      args: [...launcher.args, ...args],
      cwd: this.job.workspace.folder('spec'),
      ...supervision,
    });
  }
}

function unseparated(names: string[]): Gap {
  return {
    reason: 'checker-fault',
    message: `FizzBee takes states for one if they differ only in order or type inside ${names.join(', ')}, and the search that tells them apart did not end`,
    advice: 'Loop over sorted(...), choose with oneof, and keep values of one type in each variable.',
  };
}

/** FizzBee reads `fizz.yaml` and runs every `.star` file beside the spec. Returns the text of the former. */
function stageNeighbours(job: Job, variant: Variant | undefined): string | undefined {
  const { spec, sources, workspace } = job;
  for (const star of starFiles(spec, sources)) workspace.write(`spec/${basename(star)}`, sources.read(star).text, star);
  const written = ownYaml(job);
  const own = written && overridden(variant?.rewriteYaml?.(written) ?? written);
  const yaml = variant ? withSettings(own, variant.settings) : own;
  if (yaml !== undefined) workspace.write('spec/fizz.yaml', yaml, own === undefined ? undefined : yamlPath(job));
  return yaml;
}

function yamlPath({ spec }: Job): string {
  return join(dirname(spec.path), 'fizz.yaml');
}

function ownYaml(job: Job): string | undefined {
  return job.sources.has(yamlPath(job)) ? job.sources.read(yamlPath(job)).text : undefined;
}
