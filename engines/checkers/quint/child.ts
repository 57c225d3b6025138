/** The process that inspects a spec: a request on stdin, and the reply in the file that it names. */
import { readFileSync, writeFileSync } from 'node:fs';
import { Refusal } from '../../evidence.js';
import { flagValue } from '../../kit/flags.js';
import { settleClaims } from '../../languages/quint/claims.js';
import { quintLibrary } from '../../languages/quint/library.js';
import { runOwnChecks } from '../../languages/quint/own-checks.js';
import { ParsedSpec } from '../../languages/quint/parse.js';
import { exposuresOf, CheckedModule } from '../apalache/faults/rules.js';
import { signaturesIn } from './calls.js';
import type { Inspection, InspectionRequest } from './inspect.js';
import { sampleBriefly } from './second-opinion.js';

const { root, files, flags, mutant, verifying, replyFile } = JSON.parse(readFileSync(0, 'utf8')) as InspectionRequest;
const inspection: Inspection = {};
try {
  const spec = new ParsedSpec(quintLibrary(root), files, flagValue(flags, '--main'), mutant?.original);
  const claims = (inspection.claims = settleClaims(spec, flags, mutant?.only));
  if (!verifying && !mutant) inspection.signatures = signaturesIn(spec);
  inspection.own = runOwnChecks(spec);
  if (verifying) {
    const onTlc = flagValue(flags, '--backend') === 'tlc';
    const inductive = onTlc ? undefined : flagValue(flags, '--inductive-invariant');
    spec.declare([
      `action q::init = ${flagValue(flags, '--init') ?? 'init'}`,
      `action q::step = ${flagValue(flags, '--step') ?? 'step'}`,
      `val q::inv = and(${[...claims.invariants, 'true'].join(', ')})`,
      ...claims.invariants.map((text, index) => `val q::inv${index} = ${text}`),
      ...(inductive ? [`val q::inductiveInv = ${inductive}`] : []),
      ...(claims.temporal.length > 0 ? [`temporal q::temporalProps = and(${claims.temporal.join(', ')})`] : []),
    ]);
    inspection.sample = sampleBriefly(spec, claims.invariants, flags);
    inspection.exposures = exposuresOf(new CheckedModule(spec.flatten().declarations, onTlc), (id) => spec.locate(id));
  }
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  inspection.breakdown = { failure: error.problem };
}
writeFileSync(replyFile, JSON.stringify(inspection));
