/** Says how far a search had come when its time or memory ran out, which variables grow, and which constants would shrink it. */
import type { Evidence, Gap, Profile } from '../../engines/evidence.js';
import { isExhaustion } from '../../engines/kit/endings.js';
import { counted } from '../../engines/kit/text.js';
import type { Constant } from '../../engines/language.js';

const MOST_NAMED = 6;
const DURING = { states: undefined, runs: undefined, loops: 'in the search for a loop', audit: 'in the audit' };
const TRY_PROFILE = '--profile shows what makes the model large.';

export function withShortfall(evidence: Evidence, constants: () => Constant[], canProfile = false): Evidence {
  const cut = evidence.gaps?.find(isExhaustion);
  if (!cut || evidence.proof) return evidence;
  const { distinctStates: states, extent: { phase = 'states', depth, queued, queueGrowing, growing = [] } = {} } =
    evidence;
  const trend = queueGrowing === undefined ? '' : queueGrowing ? ' and still growing' : ' and shrinking';
  const facts = [
    states && counted(states, 'state'),
    depth !== undefined && `depth ${depth}`,
    queued !== undefined && `a queue of ${counted(queued, 'state')}${trend}`,
    DURING[phase],
  ].filter(Boolean);
  // Only a number above one, or a collection of several, can be made smaller.
  const sizes = constants()
    .filter(({ value = '' }) => /(?<![\w.])([2-9]|\d{2,})\b|,|\.\./.test(value.replace(/"[^"]*"/g, '""')))
    .map(({ name }) => name);
  const lower = [...new Set(sizes)].slice(0, MOST_NAMED).join(', ');
  const told: Gap = {
    ...cut,
    message: (facts.length > 0 ? `${cut.message}, at ${facts.join(', ')}` : cut.message) + growthClause(growing),
    advice: [
      cut.advice,
      canProfile && !evidence.profile && TRY_PROFILE,
      lower && `These constants can be lowered with --const: ${lower}.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
  return { ...evidence, gaps: evidence.gaps?.map((gap) => (gap === cut ? told : gap)) };
}

function growthClause(growing: Profile['variables']): string {
  if (growing.length === 0) return '';
  const named = growing
    .toSorted((a, b) => b.distinctValues - a.distinctValues)
    .slice(0, MOST_NAMED)
    .map(({ name, distinctValues }) => `${name} (${counted(distinctValues, 'value')})`);
  const more = growing.length > MOST_NAMED ? ` and ${growing.length - MOST_NAMED} more` : '';
  return `; ${growing.length === 1 ? 'this variable keeps' : 'these variables keep'} growing: ${named.join(', ')}${more}`;
}
