/** Runs Quint's own evaluator in this process. */
import type { Evaluator } from '@informalsystems/quint/dist/src/runtime/impl/evaluator.js';
import type { SourceLocation } from '../../evidence.js';
import { copyCalls } from './call-copies.js';
import { named } from './expressions.js';
import type { QuintEx, QuintOpDef } from './library.js';
import { Linker } from './link.js';
import type { ParsedSpec } from './parse.js';

const SEED = 0x5eedn;

/** The errors of an operator outside its domain. Most others only show what the evaluator cannot do. */
export const UNDEFINED_OPERATION = /^QNT5(03|05|06|07|10)$/;
export const FAILED_ASSERTION = 'QNT508';

/** Copies of some of the main module's definitions, on which Quint's evaluator is right. */
export class MendedDefinitions {
  private readonly linker;

  constructor(private readonly spec: ParsedSpec) {
    this.linker = new Linker(spec.modules, spec.main.name);
  }

  /** A use of the definition that the main module knows by this name. */
  use(name: string): QuintEx {
    const use = this.linker.link(named(name));
    copyCalls(this.linker, [use]);
    return use;
  }

  /** The definition itself, as `Evaluator.test` takes it. */
  definition(name: string): QuintOpDef {
    return this.linker.table.get(this.use(name).id) as QuintOpDef;
  }

  evaluator(): Evaluator {
    return seededEvaluator({ quint: this.spec.quint, table: this.linker.table });
  }

  /** Where the author wrote what an error of the evaluator refers to. */
  locate(id: bigint | undefined): SourceLocation | undefined {
    return this.spec.locate(id && this.linker.originOf(id));
  }
}

export function seededEvaluator({ quint, table }: Pick<ParsedSpec, 'quint' | 'table'>): Evaluator {
  const rng = quint('./rng').newRng(SEED);
  const recorder = quint('./runtime/trace').newTraceRecorder(0, rng, 1);
  return new (quint('./runtime/impl/evaluator').Evaluator)(table, recorder, rng);
}
