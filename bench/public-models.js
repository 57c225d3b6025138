// The exhaustive models of a checkout of tlaplus/Examples, as its manifests list them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** `seconds` is the manifest's rough time for TLC. */
export function modelsIn(checkout) {
  return readdirSync(join(checkout, 'specifications'))
    .map((folder) => join(checkout, 'specifications', folder, 'manifest.json'))
    .filter(existsSync)
    .flatMap((path) => JSON.parse(readFileSync(path, 'utf8')).modules)
    .flatMap(({ path: spec, models }) =>
      models
        .filter(({ mode }) => mode === 'exhaustive search')
        .map(({ path, runtime, result, distinctStates }) => ({
          name: path.replace(/^specifications\/|\.cfg$/g, ''),
          spec,
          config: path,
          seconds: runtime.split(':').reduce((sum, part) => 60 * sum + Number(part), 0),
          isSuccess: result === 'success',
          states: distinctStates,
        })),
    );
}
