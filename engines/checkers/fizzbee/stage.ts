/** A spec's copy in the workspace, with all that FizzBee reads beside it, and the searches of it. */
import { rmSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Evidence, Problem } from '../../evidence.js';
import type { Command, Run } from '../../host.js';
import { argvOf, withFlag, type Flag } from '../../kit/flags.js';
import { partPath, starFiles } from '../../languages/fizz/source.js';
import { loadArtefacts, type Artefacts } from './artefacts.js';
import { partsOf, SELF } from './ast.js';
import { Copy, type Variant } from './copy.js';
import { parseProblem } from './diagnosis.js';
import { overridden, withSettings } from './settings.js';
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

  constructor(
    private readonly job: Job,
    private readonly variant?: Variant,
  ) {
    const { spec, workspace } = job;
    this.main = new Copy(basename(spec.path, extname(spec.path)), spec, workspace, variant);
    this.yaml = stageNeighbours(job, variant);
    const fizz = locateFizz(job);
    this.launcher = launcherOf(fizz, workspace);
    this.version = fizz.version ?? undefined;
  }

  /** Runs again if the syntax tree shows parts to parse, or something to mend. */
  async firstSearch(flags: Flag[], supervise?: () => Supervision): Promise<SearchRun> {
    const { spec, sources, workspace } = this.job;
    const first = await this.search(flags, supervise?.());
    if (parseProblem(first.run, spec)) return first;
    // The wrapper parses only the file that it is given, so a first run of a composition just reveals its parts.
    for (const name of partsOf(first.artefacts.ast).filter((each) => each !== SELF)) {
      const part = new Copy(name, sources.read(partPath(spec, name)), workspace, this.variant);
      const parse = async (): Promise<Problem | undefined> =>
        parseProblem(await this.run([...PARSE_ONLY, part.argument]), part.file);
      this.fault = (await parse()) ?? ((await part.mend()) ? await parse() : part.fault);
      if (this.fault) return first;
      this.parts.push(part);
    }
    const isMended = await this.main.mend(first.artefacts.ast);
    this.fault = this.main.fault;
    return isMended || this.parts.length > 0 ? this.search(flags, supervise?.()) : first;
  }

  async search(flags: Flag[], supervision?: Supervision): Promise<SearchRun> {
    const folder = join(this.job.workspace.root, `out-${this.searches++}`);
    // Another stage of the job may have used it.
    rmSync(folder, { recursive: true, force: true });
    const run = await this.run([...argvOf(withFlag(flags, '--output-dir', folder)), this.main.argument], supervision);
    return { flags, run, folder, artefacts: await loadArtefacts(folder, this.main.parsed) };
  }

  /** With the version, and with the author's line for a failure. */
  reported(evidence: Evidence): Evidence {
    const { failure } = evidence;
    const placed = failure?.location && { failure: { ...failure, location: this.main.at(failure.location.line) } };
    return { ...evidence, ...placed, version: this.version };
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
function stageNeighbours({ spec, sources, workspace }: Job, variant: Variant | undefined): string | undefined {
  for (const star of starFiles(spec, sources)) workspace.write(`spec/${basename(star)}`, sources.read(star).text, star);
  const path = join(dirname(spec.path), 'fizz.yaml');
  const own = sources.has(path) ? overridden(sources.read(path).text) : undefined;
  const yaml = variant ? withSettings(own, variant.settings) : own;
  if (yaml !== undefined) workspace.write('spec/fizz.yaml', yaml, own === undefined ? undefined : path);
  return yaml;
}
