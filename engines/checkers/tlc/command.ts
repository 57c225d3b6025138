/** Lays a model out in the workspace and builds TLC's command line. */
import { symlinkSync } from 'node:fs';
import { devNull } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { Job } from '../../checker.js';
import type { Command, Locator, Tool, Workspace } from '../../host.js';
import { DEADLOCK_FLAG } from '../../kit/deadlock.js';
import { PROFILE_FLAG } from '../../kit/profile.js';
import { argvOf, hasFlag, withoutFlags, type Flag } from '../../kit/flags.js';
import { javaFiles, locateJava, offlineOptions } from '../../kit/java.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { archiveOptions } from './archive.js';
import { classPathOf } from './class-path.js';
import { communityJarsBeside, installedCommunityJar } from './community/jar.js';
import { asksForServer } from './distributed/settings.js';
import { dataFiles, namedLibraries } from './inputs.js';

export const JAVA_NEEDED = 11;
export const REMEDY = 'Run `rsm install tlc`, or set TLA2TOOLS_JAR.';

/** A JVM that exits can wait 0.3 s for its other threads. Newer ones can be told not to. */
const SHORT_LIVED = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+IgnoreUnrecognizedVMOptions',
  '-XX:UserThreadWaitAttemptsAtExit=0',
];
/** A long search gains from compiling each method once. Huge pages and a larger first heap cost more than they save. */
const LONG_LIVED = ['-XX:-TieredCompilation'];
export const PROGRESS = /([\d,]+) distinct states found/;
const LOOP_SEARCH = /^Checking (\d+ branches of )?temporal properties for/m;

export function programs(host: Locator): string[] {
  const { path } = locateJar(host);
  const community = [...communityJarsBeside(path), installedCommunityJar(host) ?? []].flat();
  return [path, ...community, ...javaFiles(locateJava(host, JAVA_NEEDED))];
}

/** Workers cannot join the server of any TLC after 1.7.4. */
export function locateJar(host: Locator, { distributed = false } = {}): Tool {
  const remedy = distributed ? 'Run `rsm install tlc-1.7.4`, or set TLA2TOOLS_JAR.' : REMEDY;
  return host.locate(
    { id: 'tlc', title: 'TLC', remedy, variable: 'TLA2TOOLS_JAR', data: true },
    ({ version }) => distributed && version === '1.7.4',
  );
}

export function jvmOptions(workspace: Workspace, heap: string | undefined): string[] {
  return [
    '-XX:+UseParallelGC',
    '-XX:-UsePerfData',
    '-Xss16m',
    ...(heap ? [`-Xmx${heap}`] : []),
    '-Dfile.encoding=UTF-8',
    '-Duser.language=en',
    '-Duser.country=US',
    `-Djava.io.tmpdir=${workspace.temp}`,
    ...offlineOptions(workspace),
  ];
}

/** Asks for a JVM that is set up to start soon, and not to run fast. */
export interface BriefRun {
  /** In seconds. */
  stopAfter?: number;
}

export interface Stage {
  /** Where the spec's Print output goes, so that it can neither forge nor flood TLC's messages. */
  printFile: string;
  hasCommunityCode: boolean;
  command(configText: string, flags: Flag[], brief?: BriefRun): Command;
}

/** `switches` are options for the JVM. */
export async function stage(job: Job, model: TlaModel, switches: string[] = []): Promise<Stage> {
  const { workspace } = job;
  const jar = locateJar(job, { distributed: asksForServer(job.flags) });
  const java = locateJava(job, JAVA_NEEDED);
  const home = dirname(model.root.file.path);

  for (const { stem, file } of model.modules) workspace.write(`model/${stem}.tla`, file.text, file.path);
  for (const name of dataFiles(model, job)) workspace.write(`model/${name}`, job.sources.bytes(join(home, name)));
  // The real folders stay on the library path for Java overrides. Links keep a colon in a name out of that path.
  const linked = (path: string, name: string): string => {
    symlinkSync(resolve(path), join(workspace.root, name));
    return join(workspace.root, name);
  };
  const libraries = [home, ...namedLibraries(job).folders].map((folder, index) => linked(folder, `library-${index}`));
  const jars = await classPathOf(job, model, jar);
  const classPath = [
    ...(jars.patch ? [jars.patch] : []),
    jar.path,
    ...jars.libraries.map((path, index) => linked(path, `library-${index}.jar`)),
  ];

  const jvm = [...jvmOptions(workspace, job.heap), `-DTLA-Library=${libraries.join(delimiter)}`, ...switches];
  const printFile = job.echo ? join(workspace.root, 'printed.txt') : devNull;
  let runs = 0;
  const inJvm = (options: string[], mainClass: string, args: string[], folder: string, path = classPath): Command => ({
    program: java.path,
    args: [...jvm, ...options, '-cp', path.join(delimiter), mainClass, ...args],
    cwd: workspace.folder(folder),
  });

  // An archive fits any class path that starts with the one that it was made with.
  const archive = jars.patch
    ? []
    : await archiveOptions(job, { java, jar }, (options, args, folder) =>
        inJvm([...SHORT_LIVED, ...options], 'tlc2.TLC', args, folder, [jar.path]),
      );

  return {
    printFile,
    hasCommunityCode: jars.hasCommunityCode,
    command(configText, flags, brief) {
      const { stem } = model.root;
      workspace.write(`model/${stem}.cfg`, configText, model.config.file.path);
      const unless = (name: string, value: string): string[] => (hasFlag(flags, name) ? [] : [name, value]);
      const own = [
        '-tool',
        ...unless('-metadir', workspace.folder(`states-${runs++}`)),
        ...unless('-userFile', printFile),
        // Clearing a large table of fingerprints takes longer than a small search.
        ...(brief ? unless('-fpmem', '0.001') : []),
      ];
      const theirs = argvOf(withoutFlags(flags, '-config', DEADLOCK_FLAG, PROFILE_FLAG)).map(withAbsoluteTraceFile);
      const stop = brief?.stopAfter ? [`-Dtlc2.TLC.stopAfter=${brief.stopAfter}`] : [];
      const options = [...(brief ? SHORT_LIVED : LONG_LIVED), ...archive, ...stop];
      return {
        ...inJvm(options, 'tlc2.TLC', [...own, ...theirs, `${stem}.tla`], 'model'),
        progress: PROGRESS,
        loopSearch: LOOP_SEARCH,
      };
    },
  };
}

/** `-simulate file=x,num=5` holds a path inside its value. */
function withAbsoluteTraceFile(token: string): string {
  return token.replace(/(?<=(?:^|,)file=)[^,]+/, (path) => resolve(path));
}
