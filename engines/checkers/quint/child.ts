/** The process that inspects a spec: a request on stdin, and the reply in the file that it names. */
import { readFileSync, writeFileSync } from 'node:fs';
import type { Specification } from '../../core/ir/specification.js';
import { Refusal } from '../../evidence.js';
import { flagValue } from '../../kit/flags.js';
import { isStackOverflow, NESTED_TOO_DEEPLY } from '../../kit/mistakes.js';
import { settleClaims, type Claims } from '../../languages/quint/claims.js';
import { actionsLeftOut } from '../../languages/quint/left-out.js';
import { quintLibrary } from '../../languages/quint/library.js';
import { lowerModel, wantedBy } from '../../languages/quint/lower/index.js';
import { runOwnChecks } from '../../languages/quint/own-checks.js';
import { ParsedSpec } from '../../languages/quint/parse.js';
import { signaturesIn } from './calls.js';
import { checkerExposures, simulatorExposures } from './exposures.js';
import type { Inspection, InspectionRequest } from './inspect.js';
import { sampleBriefly } from './second-opinion.js';

const request = JSON.parse(readFileSync(0, 'utf8')) as InspectionRequest;
const { root, files, flags, mutant, verifying, takesHook, replyFile } = request;
const inspection: Inspection = {};
try {
  const spec = new ParsedSpec(quintLibrary(root), files, flagValue(flags, '--main'), mutant?.original);
  const claims = (inspection.claims = settleClaims(spec, flags, mutant?.only));
  if (!verifying && !mutant) inspection.signatures = signaturesIn(spec);
  if (verifying && !mutant) inspection.signs = actionsLeftOut(spec, flags);
  inspection.own = runOwnChecks(spec, flags, mutant?.only);
  if (!inspection.own.onlyTests) inspectModel(spec, claims);
} catch (error) {
  if (!(error instanceof Refusal) && !isStackOverflow(error)) throw error;
  inspection.breakdown = { failure: error instanceof Refusal ? error.problem : NESTED_TOO_DEEPLY };
}
writeFileSync(replyFile, JSON.stringify(inspection));

function inspectModel(spec: ParsedSpec, claims: Claims): void {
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
  inspection.exposures = verifying ? checkerExposures(spec, onTlc, takesHook) : simulatorExposures(spec);
  if (verifying) inspection.sample = sampleBriefly(spec, claims.invariants, flags);
  if (!mutant) inspection.specification = specificationOf(spec);
}

/** What the core cannot read only goes unexplained. */
function specificationOf(spec: ParsedSpec): Specification | undefined {
  try {
    return lowerModel(spec, { ...wantedBy(spec, flags), temporal: [], witnesses: [] }).specification;
  } catch {
    return undefined;
  }
}
