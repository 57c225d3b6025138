/** What a distributed search cannot do for a model. Its output does not tell: it reports success all the same. */
import type { Gap, Problem } from '../../../evidence.js';
import { namesIn } from '../../../languages/tla/config.js';
import type { TlaModel } from '../../../languages/tla/model.js';
import { reach } from '../../../languages/tla/reach.js';

const ELSEWHERE = 'Check it without --distributed.';

/** `unlisted` is why TLC may read more than the modules, which are all that a worker is sent. */
export function obstacleIn({ modules, config }: TlaModel, unlisted: string | undefined): Problem | undefined {
  const reached = reach(modules, namesIn(config)).names;
  const register = ['TLCGet', 'TLCSet'].find((name) => reached.has(name));
  const why = register ? `it uses ${register}, which workers do not support` : unlisted;
  if (!why) return undefined;
  return { reason: 'bad-usage', message: `this model cannot be distributed: ${why}`, advice: ELSEWHERE };
}

export function blindSpotsIn({ config }: TlaModel): Gap[] {
  const gaps: Gap[] = [];
  const properties = namesIn(config, 'PROPERTY');
  if (properties.length > 0) {
    gaps.push({
      reason: 'property-skipped',
      message: `PROPERTY ${properties.join(', ')} is not fully checked: workers check no liveness, and only steps into new states`,
      advice: 'Check each PROPERTY without --distributed, in a configuration of its own. State []P as INVARIANT P.',
    });
  }
  for (const name of namesIn(config, 'POSTCONDITION')) {
    const message = `the server does not evaluate POSTCONDITION ${name}`;
    gaps.push({ reason: 'property-skipped', message, advice: ELSEWHERE });
  }
  // A worker skips a fingerprint that it has met before, even if a constraint rejected that step or that state.
  const has = (section: Parameters<typeof namesIn>[1]): boolean => namesIn(config, section).length > 0;
  const hiding = has('ACTION_CONSTRAINT') ? 'ACTION_CONSTRAINT' : has('VIEW') && has('CONSTRAINT') && 'CONSTRAINT';
  if (hiding) {
    gaps.push({
      reason: 'unsound-setting',
      message: `once the ${hiding} rejects one way into a state, a worker can miss the others`,
      advice: `Make the ${hiding} part of the next-state action, or check it without --distributed.`,
    });
  }
  return gaps;
}
