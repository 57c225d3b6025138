/**
 * Most branches of a choice end at a comparison that they open with, such as `pc[self] = "wait"`. Making those before
 * the branch's action is called saves the call, and lets the branches share what they look up.
 */
import { FAILS, isConstant, partsOf, type Term, type TermOf } from '../ir/program.js';
import { extended, type Emitter, type Scope } from './emitter.js';
import { isDeferred } from './locals.js';

/** An action that is called makes its guards again, so they must cost next to nothing. */
const QUICK = /^(not|equal|less|atMost|greater|atLeast|get|valueAt|field|asInteger)$/;

/** For the branches of one choice, which are written one after another in the same block. */
export class OpeningGuards {
  /** By variable and key, the name that has the value there once a guard has needed it. */
  private readonly lookedUp = new Map<string, string>();

  constructor(private readonly emitter: Emitter) {}

  /** Writes `taking`, the code of this call, to run only if the guards that it opens with are true. */
  write(call: TermOf<'call'>, scope: Scope, taking: string): void {
    const { script, truth } = this.emitter;
    const guards: [Term, Scope][] = [];
    this.collect(call, scope, guards, []);
    const guarded = guards.reduceRight(
      (rest, guard) => script.captured(() => script.write(`if (${truth(...guard)}) {\n${rest}\n}`)),
      taking,
    );
    script.write(guarded);
  }

  /** Tells whether the term is nothing but such guards. */
  private collect(term: Term, scope: Scope, guards: [Term, Scope][], callers: number[]): boolean {
    if (isQuick(term)) return guards.push([term, this.sharingLookUps(term, scope)]) > 0;
    if (term.kind === 'and') return term.parts.every((part) => this.collect(part, scope, guards, callers));
    if (term.kind === 'action') return this.collect(term.body, scope, guards, callers);
    if (term.kind !== 'call' || callers.includes(term.definition)) return false;
    if (!term.args.every((arg) => isAtHand(arg, scope))) return false;
    const { program, value } = this.emitter;
    const { params, body } = program.definitions[term.definition]!;
    const args = term.args.map((arg) => value(arg, scope));
    return this.collect(body, extended(new Map(), params, args), guards, [...callers, term.definition]);
  }

  private sharingLookUps(guard: Term, outer: Scope): Scope {
    const { script, value } = this.emitter;
    const scope = new Map(outer);
    const terms = [guard];
    for (const term of terms) {
      const [whole, key] = term.kind === 'primitive' && /^(get|valueAt)$/.test(term.name) ? term.args : [];
      if (whole?.kind !== 'variable' || !isAtHand(key!, outer)) {
        terms.push(...partsOf(term));
        continue;
      }
      const place = `${whole.index} ${value(key!, outer)}`;
      if (!this.lookedUp.has(place)) this.lookedUp.set(place, script.variable());
      const found = this.lookedUp.get(place)!;
      scope.set(term, () => {
        script.block(`if (${found} === undefined)`, () => script.write(`${found} = ${value(term, outer)};`));
        return found;
      });
    }
    return scope;
  }
}

function isQuick(term: Term): boolean {
  if (term.kind === 'primitive' && QUICK.test(term.name)) return term.args.every(isQuick);
  return term.kind === 'variable' ? !term.primed : term.kind === 'local' || isConstant(term);
}

/** To read it sooner, or not at all, changes nothing. */
function isAtHand(term: Term, scope: Scope): boolean {
  return term.kind === 'local' ? !isDeferred(scope, term.symbol) : isConstant(term) && !(term.traits & FAILS);
}
