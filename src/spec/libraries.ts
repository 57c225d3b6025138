/** Where modules are looked for after the spec's own folder: what `--lib` names, then what `rsm install` got. */
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Inputs } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { isJar, readJar } from '../../engines/kit/jar.js';
import { resolveDotDot } from '../../engines/kit/path.js';
import type { Sources } from '../../engines/kit/sources.js';
import type { Surroundings } from '../../engines/language.js';
import { installedLibraries } from '../../install/layout.js';
import { confinePath } from './confinement.js';

/** A jar's modules are read as if it were a folder. */
export function withLibraries(sources: Sources, given: string[] = []): Surroundings {
  const named = given.map(resolveDotDot);
  const packed = named
    .filter((path) => isJar(path, sources))
    .flatMap((jar) =>
      Object.entries(readJar(jar, sources, /^\w+\.tla$/).contents).map(
        ([name, bytes]) => [join(jar, name), Buffer.from(bytes).toString()] as const,
      ),
    );
  return {
    sources: packed.length > 0 ? sources.edited(Object.fromEntries(packed)) : sources,
    libraries: [...named, ...installedLibraries()],
  };
}

/** The installed libraries lie outside every root, and hold nothing of the user's. */
export function confineInputs({ files, outsideAccess }: Inputs, root: string): void {
  const installed = installedLibraries();
  for (const file of files) if (!installed.includes(dirname(file))) confinePath(file, root);
  if (outsideAccess) {
    throw new Refusal('bad-input', `${outsideAccess}, which could lead outside the root folder`, {
      advice: 'Check this spec from the command line.',
    });
  }
}

/** A folder of modules, or a jar of them. */
export function isLibrary(path: string): boolean {
  try {
    return statSync(path).isDirectory() || /\.jar$/i.test(path);
  } catch {
    return false;
  }
}
