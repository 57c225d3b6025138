/** A spec's copy in the workspace, with all that FizzBee reads beside it, and the searches of it. */
import { rmSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Evidence, Problem } from '../../evidence.js';
import type { Command, Run } from '../../host.js';
import { argvOf, withFlag, type Flag } from '../../kit/flags.js';
import { frontMatterOf, partPath, starFiles } from '../../languages/fizz/source.js';
import { loadArtefacts, type SearchRun } from './artefacts.js';
import { partsOf, SELF } from './ast.js';
import { closingOf, graphSize } from './closing.js';
import { Copy, type Variant } from './copy.js';
import { parseProblem } from './diagnosis.js';
import { copiesToSeparate, unfinishedSeparation } from './separation.js';
import { detectsDeadlock, overridden, withSettings } from './settings.js';
import { launcherOf, locateFizz } from './tool.js';

/** The wrapper has no way only to parse. With these two, it parses and then the checker refuses to start. */
const PARSE_ONLY = ['--preinit-hook', 'pass', '--preinit-hook-file', 'none'];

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
  /** Set once the copies tell more states apart. `states` is the count from before, which FizzBee alone would give. */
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
    return (await this.separateStates(mended)) ? this.search(flags, supervise?.()) : mended;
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
      ...(ranOut && { gaps: [...(evidence.gaps ?? []), unfinishedSeparation(names)] }),
      version: this.version,
    };
  }

  /** Rewrites the copies whose states FizzBee may have merged, and tells whether there were any. */
  private async separateStates(searched: SearchRun): Promise<boolean> {
    if (this.fault ?? parseProblem(searched.run, this.job.spec)) return false;
    const copies = await copiesToSeparate(searched, this.main, this.parts);
    if (copies.size === 0) return false;
    for (const [copy, joining] of copies) {
      await copy.separate(joining);
      if (copy !== this.main) this.fault ??= await this.parse(copy);
    }
    const size = this.parts.length === 0 ? graphSize(closingOf(searched.run.stdout, false).text) : undefined;
    this.separation = { names: [...copies.keys()].flatMap(({ mayMerge }) => mayMerge), states: size?.states };
    return true;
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
