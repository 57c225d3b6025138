import { expect, test } from 'vitest';
import { folderWith, rsmJson } from '../../support/cli.js';
import { builtIn } from '../../support/quint.js';

const SPEC = `module bank {
  type Status = Open | Closed(int)
  pure val USERS = Set("ann", "bob")
  var credit: str -> int
  var seat: { holder: str, paid: bool }
  pure def double(x: int): int = x * 2
  action init = all {
    credit' = USERS.mapBy(_ => 1),
    seat' = { holder: "none", paid: false },
  }
  action pay(u: str): bool = all {
    credit.get(u) > 0,
    credit' = credit.set(u, credit.get(u) - 1),
    seat' = { holder: u, paid: true },
  }
  action rest = all { credit' = credit, seat' = seat }
  action step = {
    nondet u = USERS.oneOf()
    any { pay(u), rest }
  }
  val safe = USERS.forall(u => credit.get(u) >= 0)
}
`;

/** Each has the right text, the mistake in its place, where that is marked, and the message with its advice. */
// prettier-ignore
const MISTAKES = [
  ["> 0,", "> 0", "12:22", "a comma is missing before credit"],
  ["paid: true },\n  }", "paid: true },", "11:34", "this \"{\" is never closed: a \"}\" is missing"],
  ["credit.get(u) > 0", "credit.get(u > 0", "12:15", "this \"(\" is never closed: a \")\" is missing"],
  [">= 0)", ">= 0", "21:26", "this \"(\" is never closed: a \")\" is missing"],
  [">= 0)", ">= 0))", "21:51", "this \")\" closes nothing"],
  [">= 0)\n}", ">= 0)", "1:13", "this \"{\" is never closed: a \"}\" is missing"],
  ["paid: true", "payed: true", "14:26", "the record has the field payed where paid is expected"],
  ["credit.get(u) > 0", "seat.payed", "12:10", "the record has no field payed; did you mean paid?"],
  ["credit.get(u) > 0", "credits.get(u) > 0", "12:5", "credits is not defined; did you mean credit?"],
  ["forall", "forAll", "21:20", "forAll is not defined; did you mean forall?"],
  ["> 0,", "> \"0\",", "12:21", "\"0\" has the type str, where int is expected"],
  ["pay(u), rest", "pay(u, 1), rest", "19:11", "pay takes 1 argument, and is given 2"],
  ["pay(u), rest", "pay, rest", "19:11", "pay takes 1 argument, and is given 0"],
  ["pay(u), rest", "pay(1), rest", "19:15", "1 has the type int, where str is expected"],
  ["credit.get(u) > 0", "credit.get() > 0", "12:12", "get takes 2 arguments, and is given 1"],
  ["credit.get(u) > 0", "credit.get(u) = 0", "12:19", "\"=\" does not compare; did you mean ==?"],
  [">= 0)", "= 0)", "21:46", "\"=\" does not compare; did you mean ==?"],
  ["credit' = credit, seat' = seat", "credit' = credit", "16:10", "rest does not assign seat, which another branch of the same choice does | To keep a value, add seat' = seat."],
  ["credit' = credit, seat' = seat", "credit' = credit, seat' = seat, seat' = seat", "16:55", "seat is assigned twice in one step"],
  ["credit' = credit, seat", "credit = credit, seat", "16:30", "\"=\" neither assigns nor compares: write credit' = to assign, or == to compare"],
  ["credit' = credit, seat", "credit' == credit, seat", "16:31", "an assignment is written with one \"=\", as in x' = 1"],
  ["action rest", "val rest", "16:7", "rest assigns credit and seat, which a \"val\" cannot do | Declare it as \"action\"."],
  ["val safe", "pure val safe", "21:12", "safe reads credit, which a \"pure val\" cannot do | Declare it as \"val\"."],
  ["action pay", "def pay", "11:7", "pay assigns credit and seat, which a \"def\" cannot do | Declare it as \"action\"."],
  ["nondet u", "val u", "18:19", "oneOf can stand only in a nondet definition, as in \"nondet x = S.oneOf()\""],
  ["bank {", "bank {\n import lib.* from \"./lib\"", "2:21", "the file ./lib.qnt cannot be found | The path is relative to the file that imports it."],
  ["bank {", "bank {\n import lib.*", "2:9", "there is no module lib | If it is in another file, add: from \"./lib\""],
  ["var seat", "var credit: int\n var seat", "5:7", "credit is already defined"],
  ["x * 2", "if (x > 0) 1", "6:34", "this \"if\" has no \"else\", which Quint always needs"],
  ["x * 2", "if x > 0 then 1 else 2", "6:37", "the condition of an \"if\" needs parentheses: if (c) a else b"],
  ["x * 2", "if (x > 0) 1 else \"a\"", "6:52", "\"a\" has the type str, where the other branch has int"],
  ["x * 2", "x > 2", "6:12", "this has the type (int) => bool, but is declared as (int) => int"],
  ["> 0,", "> 0 && true,", "12:23", "Quint has no \"&&\": write and"],
  ["credit.get(u) > 0", "!seat.paid", "12:5", "Quint has no \"!\": write not(...)"],
  ["\"none\"", "'none'", "9:23", "a string is written in double quotes"],
  ["\"none\"", "\"none", "9:23", "this string is never closed"],
  ["x * 2", "double(x)", "6:12", "this definition uses itself, and Quint has no recursion | Use fold or foldl in its place."],
  ["credit.get(u) > 0", "credit[u] > 0", "12:5", "credit has the type (str -> int), where List[_] is expected | A map is read with m.get(key)."],
  ["Set(\"ann\", \"bob\")", "{\"ann\", \"bob\"}", "3:20", "braces alone hold one expression: write all { a, b } for actions, or Set(a, b) for a set"],
  ["Set(\"ann\", \"bob\")", "[\"ann\", \"bob\"]", "21:14", "USERS has the type List[str], where Set[_] is expected | A set is written Set(a, b), and [a, b] is a list."],
  ["var credit: str -> int", "var credit", "4:7", "credit needs a type, as in \"var credit: int\""],
  ["val safe", "let safe", "21:3", "Quint has no \"let\": write val"],
  ["{ holder: u, paid: true }", "{ holder: u }", "14:13", "the record lacks the field paid"],
  ["credit.get(u) > 0", "credit.get(u)", "12:5", "credit.get(u) has the type int, where bool is expected"],
  ["x * 2", "match Open { | Open => 1 }", "6:34", "this match has no case for Closed"],
  ["x * 2", "match Open { | Open => 1 | Close(n) => n }", "6:61", "the type has no case Close; did you mean Closed?"],
  ["u => credit", "u -> credit", "21:27", "u is not defined; did you mean \"u =>\", which names a parameter?"],
  ["    seat' = { holder: \"none\", paid: false },\n", "", "7:17", "the variable seat gets no value, in init"],
  ["credit' = credit, seat' = seat", "credit' = credit; seat' = seat", "16:39", "a \";\" cannot stand here: the parts of a list are separated by commas"],
  ["holder: u,", "holder = u,", "14:22", "\"=\" cannot stand here: write \"holder:\" for a record's field, or == to compare"],
  ["credit.get(u) >= 0", "credit' = credit", "21:14", "Using an action as an argument of `forall` is only allowed in temporal definitions, but it is used in val `safe`."],
  ["USERS.oneOf()", "USERS", "18:16", "a nondet definition must pick with oneOf, as in \"nondet x = S.oneOf()\""],
  ["pure def double(x: int): int", "pure def double(x: int)", "6:27", "a definition whose parameters have types needs the type of its result too, as in \"): bool =\""],
  ["rest = all { credit' = credit, seat' = seat }", "rest = if (true) credit' = credit else seat' = seat", "16:27", "this branch does not assign seat, which another branch does | To keep a value, add seat' = seat."],
  ["x * 2", "x * 2.5", "6:38", "Quint has only whole numbers"],
  ["val safe", "# c\n val safe", "21:3", "Quint has no \"#\": write // for a comment"],
  ["credit' = credit, seat' = seat", "credit' = credit, seat.paid' = true", "16:50", "only a whole variable can be assigned, as in r' = r.with(\"field\", v) or m' = m.set(k, v)"],
  ["credit.get(u) - 1", "credit.get(u) -", "13:43", "an expression is missing after \"-\""],
  ["set(u, credit", "set(u credit", "13:27", "a comma is missing before credit"],
  ["\"ann\", \"bob\"", "\"ann\" \"bob\"", "3:29", "a comma is missing before \"bob\""],
  ["u, paid", "u paid", "14:24", "a comma is missing before paid"],
  ["pay(u), rest", "pay(u) rest", "19:17", "a comma is missing before rest"],
  ["action rest", "acton rest", "16:3", "a declaration cannot begin with acton; did you mean action?"],
  ["seat' = seat }", "seat' = seat } }", "16:56", "this \"}\" closes nothing"],
  ["x * 2", "if (x > 0) then 1 else 2", "6:45", "an \"if\" has no \"then\": write if (c) a else b"],
  ["paid: true", "paid: 1", "14:13", "{ holder: u, paid: 1 } has the type { holder: str, paid: int }, where { holder: str, paid: bool } is expected"],
  ["paid: true", "paid: true, row: 1", "14:38", "the record has the field row, and only holder and paid are expected"],
  ["var seat", "var s: Statis\n var seat", "5:10", "the type Statis is not defined; did you mean Status?"],
  ["action step", "action next1", null, "step is not defined | Define the action step, or name another with --step."],
  ["val safe", "val save", null, "safe is not defined; did you mean save?"],
  ["> 0,", "> 0 and credit.keys().len() > 1,", "12:41", "len is not defined; did you mean length or size?"],
  ["credit.set(u,", "credit.set(1,", "13:26", "1 has the type int, where str is expected"],
  ["credit' = credit,", "credit' = 1,", "16:33", "1 has the type int, where (str -> int) is expected"],
  ["x * 2", "x(2)", "6:34", "x takes no arguments: it has the type int"],
  ["\"ann\", \"bob\"", "\"ann\", 2", "3:31", "2 has the type int, where str is expected"],
  ["credit.get(u) >= 0", "credit.get(u)", "21:27", "u => credit.get(u) has the type (str) => int, where (str) => bool is expected"],
  ["credit' = credit,", "credit' := credit,", "16:31", "Quint has no \":=\": write x' = ..."],
  ["pay(u), rest", "all { pay(u), rest }", "19:25", "credit is assigned twice in one step, the second time by rest"],
  ["USERS.forall(u => credit.get(u) >= 0)", "credit", null, "safe has the type (str -> int), where bool is expected"],
];

function told({ verdict, location, message, advice, engineOutput }) {
  return [
    verdict,
    location && `${location.line}:${location.column}`,
    advice ? `${message} | ${advice}` : message,
    engineOutput,
  ];
}

test('the spec itself passes', () => {
  expect(builtIn(SPEC).verdict).toBe('PASS');
});

test.for(MISTAKES)('%j written as %j', ([right, wrong, place, words]) => {
  expect(told(builtIn(SPEC.replace(right, wrong)))).toEqual(['ERROR', place, words, null]);
});

test('a mistake in a definition whose parameters have no types is marked in its body', () => {
  const { message, location } = builtIn(SPEC.replace('pay(u: str): bool', 'pay(u)').replace('> 0,', '> 0'));
  expect([message, location.line, location.column]).toEqual(['a comma is missing before credit', 12, 22]);
});

test('a name of a module that is not imported', () => {
  const text = 'module lib { pure val LIMIT = 2 }\nmodule m { pure val twice = 2 * LIMIT }';
  expect(builtIn(text)).toMatchObject({
    message: 'LIMIT is not defined here, but in the module lib',
    advice: 'Add "import lib.*" to this module.',
    location: { line: 2, column: 33 },
  });
});

test('a spec with no property lists its conditions on the state', () => {
  const text = SPEC.replace(
    'val safe',
    'val paid = seat.paid  val holder = seat.holder  pure val yes = true  val safe',
  );
  expect(builtIn(text, '').advice).toMatch(/^The candidates are paid and safe\.\n.*--invariant=paid/);
});

test("Quint's simulator gives the same words, for a mistake in an imported file too", async () => {
  const cwd = folderWith({
    'bank.qnt': SPEC.replace('paid: true', 'payed: true'),
    'main.qnt': 'module main { import bank.* from "./bank" }',
  });
  expect(await rsmJson(['check', 'main.qnt', '--invariant=safe'], { cwd })).toMatchObject({
    message: 'the record has the field payed where paid is expected',
    location: { file: 'bank.qnt', line: 14 },
    markedLine: { text: "    seat' = { holder: u, payed: true },", start: 25, end: 30 },
    engineOutput: null,
  });
});

test.for([['check'], ['verify', '--engine=builtin']])(
  'a sum of 2,000 terms is one plain line to %s',
  async (command) => {
    const cwd = folderWith({ 'bank.qnt': SPEC.replace('x * 2', Array(2000).fill('x').join(' + ')) });
    expect(await rsmJson([...command, 'bank.qnt', '--invariant=safe'], { cwd })).toMatchObject({
      message: 'an expression is nested too deeply: it has over 1,000 levels',
      location: { line: 6 },
      engineOutput: null,
    });
  },
);
