/** Explains why one action cannot be taken, without going through the other actions or through a huge set. */
import type { Blocked } from '../../evidence.js';
import { Explainer } from '../explain/index.js';
import type { Program, Term } from '../ir/program.js';
import { Interpreter, type Locals, type Moment } from '../reference/interpreter.js';
import { eachMemberOf, setOf, type Plain, type PlainSet } from '../reference/values.js';
import { actingTerms, choiceIn } from './branches.js';
import { askedOf, sizeIfKnown, type Given } from './members.js';
import type { Action } from './stepper.js';

const LARGEST_TRIED = 1000n;
const SAMPLE_SIZE = 8;

/** Of each set that the step picks from, it sees only the members that are given, or the first few if it is large. */
class Narrowing extends Interpreter {
  /** A value was given that the set does not have. */
  hasMissed = false;
  private readonly names = new Map<Term, string[]>();

  constructor(
    program: Program,
    private readonly given: Given,
  ) {
    super(program);
    for (const term of actingTerms(program, program.step.body)) {
      const choice = choiceIn(program, term);
      if (choice) this.names.set(choice.set, choice.names);
    }
  }

  override value(term: Term, locals: Locals, moment: Moment): Plain {
    const [value, names] = [super.value(term, locals, moment), this.names.get(term)];
    if (!names) return value;
    const set = value as PlainSet;
    const asked = askedOf(set, names, this.given);
    this.hasMissed ||= asked?.length === 0;
    if (asked) return setOf(asked);
    if ((sizeIfKnown(set) ?? Infinity) <= LARGEST_TRIED) return set;
    const sample: Plain[] = [];
    for (const member of eachMemberOf(set)) if (sample.push(member) === SAMPLE_SIZE) break;
    return sample.length > 0 ? setOf(sample) : set;
  }
}

/** Empty if no guard can be named. `lacks` says that a set was called empty only for want of a given value. */
export function guardsOf(
  program: Program,
  { name, body }: Pick<Action, 'name' | 'body'>,
  state: Plain[],
  given: Given,
  depth: number,
): { blocked: Blocked[]; lacks: Blocked[] } {
  const narrowed = { ...program, step: { ...program.step, body } };
  const interpreter = new Narrowing(narrowed, given);
  const all = new Explainer(narrowed, interpreter).blocked(state, name, depth) ?? [];
  const isLack = ({ is }: Blocked): boolean => is === 'empty' && interpreter.hasMissed;
  return { blocked: all.filter((each) => !isLack(each)), lacks: all.filter(isLack) };
}
