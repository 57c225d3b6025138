/** The states that a header or a project file requires. Without them, a model that does nothing passes its invariants. */
import type { Mutant } from '../../engines/checker.js';
import { Refusal } from '../../engines/evidence.js';
import { reachProperty, type Question } from '../../engines/question.js';
import { builtinChecker } from '../../engines/registry.js';
import type { Header } from './header.js';
import type { LoadedSpec } from './load.js';

interface Requirer {
  /** Those of the project file. */
  required?: string[];
  mutant?: Mutant;
  question?: Question;
}

/** The conditions that some state must meet. A question has none, and a mutant that is tried on one property only that. */
export function requiredBy({ file, entry }: LoadedSpec, header: Header, settings: Requirer): string[] {
  const directives = header.directives.filter(({ name }) => name === 'REACH');
  for (const { value, line, file: path = file.path } of directives) {
    const fault = builtinChecker(entry) ? !value && 'needs an expression' : 'is only for Quint, TLA+ and PlusCal';
    if (fault) throw new Refusal('bad-header', `REACH ${fault}`, { location: { file: path, line } });
  }
  const conditions = new Set([...directives.map(({ value }) => value), ...(settings.required ?? [])]);
  const only = settings.mutant?.only;
  return settings.question
    ? []
    : [...conditions].filter((each) => (only ?? reachProperty(each)) === reachProperty(each));
}
