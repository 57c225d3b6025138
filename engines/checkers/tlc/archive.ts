/** A class-data archive, with which the JVM starts TLC in about two thirds of the time. */
import { join } from 'node:path';
import type { Job } from '../../checker.js';
import type { Command, Tool } from '../../host.js';
import { releaseVersion } from '../../kit/java.js';
import { isFile } from '../../kit/source.js';

/** The first Java that can write one as it exits. */
const JAVA_NEEDED = 13;

/** A model that makes TLC load what most runs need, and ends in a violation. */
const EXERCISE = {
  'Exercise.tla': [
    '---- MODULE Exercise ----',
    'EXTENDS Integers, Sequences, FiniteSets, TLC',
    'VARIABLES n, log',
    'Init == n = [k \\in {"a", "b"} |-> 0] /\\ log = <<>>',
    "Next == \\E k \\in DOMAIN n : n' = [n EXCEPT ![k] = @ + 1] /\\ log' = Append(log, [by |-> k])",
    'Small == LET big == {k \\in DOMAIN n : n[k] \\in 2..9} IN Cardinality(big) < 2',
    '====',
  ].join('\n'),
  'Exercise.cfg': 'INIT Init\nNEXT Next\nINVARIANT Small\n',
};

/** The JVM options that use the archive, if there is one. `tlc` gives the command that runs TLC in a folder. */
export async function archiveOptions(
  { startupFile, run, workspace }: Job,
  { java, jar }: Record<'java' | 'jar', Tool>,
  tlc: (options: string[], args: string[], folder: string) => Command,
): Promise<string[]> {
  if ((releaseVersion(java) ?? 0) < JAVA_NEEDED) return [];
  const archive = await startupFile?.({
    name: 'tlc.jsa',
    programs: [java.path, jar.path],
    async make() {
      for (const [name, text] of Object.entries(EXERCISE)) workspace.write(`exercise/${name}`, `${text}\n`);
      const path = join(workspace.root, 'tlc.jsa');
      const { signal } = await run(
        tlc([`-XX:ArchiveClassesAtExit=${path}`], ['-tool', '-coverage', '1', 'Exercise.tla'], 'exercise'),
      );
      return !signal && isFile(path) ? path : undefined;
    },
  });
  // The JVM does without an archive that is damaged or does not fit, and says so on stdout unless told not to.
  return archive ? [`-XX:SharedArchiveFile=${archive}`, '-XX:+VerifySharedSpaces', '-Xlog:disable'] : [];
}
