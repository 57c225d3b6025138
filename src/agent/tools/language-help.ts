/** How to write a spec in each language that is not JSON. The examples are those of `rsm init`. */
import { languageOf } from '../../../engines/registry.js';
import { ENDINGS, type LanguageName } from './subject.js';

type WrittenLanguage = Exclude<LanguageName, 'machine'>;

const FORMATS: Record<WrittenLanguage, string> = {
  quint: `A Quint spec is a module with variables (var x: int), an action init and an action step.
An action is a condition that gives every variable its next value (x' = ...). all { a, b } joins such parts, any { a, b } offers a choice, and nondet n = SET.oneOf() picks a member.
An invariant is a Boolean val. Only those that the header names are checked: // CHECK-ARGS: --invariant=safe
Liveness is a temporal definition, named with --temporal=done. It mostly needs fairness, or a run may stop for ever: temporal done = weakFair(finish, x) implies eventually(x == 3)
With // ENGINE: builtin in the first 10 lines, every state is visited and nothing need be installed. Keep the model finite, or add --max-steps=10.`,
  tla: String.raw`A TLA+ spec is a module and a configuration, which a call gives as source and config.
The module has VARIABLES, an initial condition Init, and a step Next. An action is a condition that gives every variable its next value (x' = ..., or UNCHANGED x). \/ offers a choice, and \E n \in S : A(n) picks a member.
The configuration has INIT and NEXT, the value of each CONSTANT, and each INVARIANT to check. A state with no step is a violation unless it has CHECK_DEADLOCK FALSE.
Liveness is a PROPERTY, such as <>(x = 3). It mostly needs fairness: define Spec == Init /\ [][Next]_vars /\ WF_vars(Next), and write SPECIFICATION Spec in place of INIT and NEXT.
A PlusCal algorithm in a comment needs no translation: use SPECIFICATION Spec. Keep the model finite, or add a CONSTRAINT. The engine builtin needs no install.`,
  fizzbee: `A FizzBee spec is written much like Python, and needs FizzBee to be installed.
action Init sets the variables. Any other action may run whenever its require lines hold: require is a guard, and no assertion. Unless an action is atomic, others or a crash may come between its lines. oneof picks a member.
An invariant is an always assertion that returns a condition, outside every role. Liveness is an always eventually assertion, and needs actions that are fair.
Declare the bound max_actions in the front matter. A state in which no action can run is a violation.`,
  z3: `An SMT-LIB script declares constants, asserts its premises, asserts the negation of its claim, and ends with (check-sat).
unsat proves the claim for all values, and sat gives a counterexample. Each (check-sat) is one claim: put each of several between (push) and (pop). Nothing need be installed.`,
  lean: `A Lean 4 file passes if every theorem in it has a complete proof from the standard axioms. It needs Lean to be installed, and may import only Init, Std and Lean.
A theorem that decide finds false is a VIOLATION. Any other proof that fails is an ERROR, and sorry is UNPROVEN.`,
};

/** Each example is the arguments of a call of check_spec. */
export async function helpOn(language: WrittenLanguage): Promise<object> {
  const ending = ENDINGS[language];
  const template = (await languageOf(`spec${ending}`)?.load())?.language.template;
  const example = (isBuggy: boolean): object => {
    const files = template?.files('Payment', isBuggy);
    return {
      language,
      source: files?.[ending],
      ...(language === 'tla' && { config: files?.['.cfg'], engine: 'builtin' }),
    };
  };
  return { format: FORMATS[language], example: example(false), buggy_example: example(true) };
}
