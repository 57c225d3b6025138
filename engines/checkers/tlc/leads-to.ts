/** `P ~> Q` holds whatever Q says if P is never true. One more search tells, and it ends as soon as each P has been. */
import { locationOf } from '../../kit/source.js';
import {
  conjunctsIn,
  conjunctsUnder,
  isTemporal,
  restate,
  type Additions,
  type Conjunct,
} from '../../languages/tla/conjuncts.js';
import { isAction, namesUsed } from '../../languages/tla/meanings.js';
import type { TlaModel } from '../../languages/tla/model.js';
import { operatorOf } from '../../languages/tla/shapes.js';
import type { Node } from '../../languages/tla/syntax.js';
import { quoted } from '../../languages/tla/terms.js';
import { oneLine } from './diagnosis.js';
import { insideConstraints, type Probe } from './probe.js';

/** TLC's registers from this one on record which premises have been true. */
const FIRST_REGISTER = 720;
const INVARIANT = 'RsmSomePremiseIsUnmet';

export interface LeadsTo {
  formula: Conjunct;
  premise: Node;
}

/** Each `P ~> Q` and `[](P => <>Q)` among the properties, where P speaks of one state. */
export function leadsToIn(model: TlaModel): LeadsTo[] {
  const among = (formula: Conjunct, isUnderAlways: boolean): LeadsTo[] => {
    const { node, scope } = formula;
    const [first, last] = [node.children[0], node.children.at(-1)];
    const operator = operatorOf(node);
    const isResponse = isUnderAlways && operator === 'implies' && isTemporal(model, formula);
    if (first && (operator === 'leads_to' || isResponse)) {
      const premise = { node: first, scope };
      const isAboutState = !isAction(model, premise) || namesUsed(model, premise).has('(enabled)');
      if (!isTemporal(model, premise)) return isAboutState ? [{ formula, premise: first }] : [];
    }
    if (operator !== 'always' && operator !== 'implies') return [];
    return conjunctsUnder(model, formula, last).flatMap((each) => among(each, operator === 'always'));
  };
  return conjunctsIn(model, 'PROPERTY').flatMap((formula) => among(formula, false));
}

/** A sign of vacuity for each premise that is true in no reachable state, for any value of the quantifiers around it. */
export async function unmetPremiseSigns(model: TlaModel, probe: Probe): Promise<string[]> {
  const someIsUnmet = async (suspects: LeadsTo[]): Promise<boolean> => {
    const additions: Additions = new Map();
    const premises = suspects.flatMap(({ formula, premise }, index) => {
      const text = `(\n${quoted(formula.scope.module, premise)}\n)`;
      return restate(model, formula, { text, quantifier: '\\E', label: `RsmPremise${index}` }, additions) ?? [];
    });
    if (premises.length === 0) return false;
    const definitions = watching(premises.map((each) => insideConstraints(model, each)));
    return (await probe({ additions, definitions, configLines: [`INVARIANT ${INVARIANT}`] })).finished === true;
  };

  const all = leadsToIn(model);
  if (!(await someIsUnmet(all))) return [];
  const unmet: LeadsTo[] = [];
  for (const each of all) if (all.length === 1 || (await someIsUnmet([each]))) unmet.push(each);
  return unmet.map(signOf);
}

/** An invariant that is violated once every premise has been true in some state. It needs a single worker. */
function watching(premises: string[]): string[] {
  const registers = premises.map((_, index) => FIRST_REGISTER + index);
  const recorded = premises.map((premise, index) => {
    const register = FIRST_REGISTER + index;
    return `(IF RsmTlc!TLCGet(${register}) THEN TRUE ELSE ${premise} => RsmTlc!TLCSet(${register}, TRUE))`;
  });
  const allMet = registers.map((register) => `RsmTlc!TLCGet(${register})`).join(' /\\ ');
  return [
    'RsmTlc == INSTANCE TLC',
    ...registers.map((register) => `ASSUME RsmTlc!TLCSet(${register}, FALSE)`),
    `${INVARIANT} == ${[...recorded, `~(${allMet})`].join(' /\\ ')}`,
  ];
}

function signOf({ formula: { owner, scope }, premise }: LeadsTo): string {
  const { file, line } = locationOf(scope.module.file, premise.start);
  return `the premise ${oneLine(premise.text)} of ${owner} (${file}:${line}) is never true, so nothing has to follow it`;
}
