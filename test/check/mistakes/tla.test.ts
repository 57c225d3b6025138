import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSpec } from '../../../src/check/check.js';
import { folderWith } from '../../support/cli.js';
import { checkOnTlc } from '../../support/tla.js';

const MODULE = String.raw`---- MODULE Bank ----
EXTENDS Integers
CONSTANT Users
VARIABLES credit, seat
Double(x) == x * 2
Init == /\ credit = [u \in Users |-> 1]
        /\ seat = [holder |-> "none", paid |-> FALSE]
Pay(u) == /\ credit[u] > 0
          /\ credit' = [credit EXCEPT ![u] = @ - 1]
          /\ seat' = [holder |-> u, paid |-> TRUE]
Rest == UNCHANGED <<credit, seat>>
Next == Rest \/ \E u \in Users : Pay(u)
Safe == \A u \in Users : Double(credit[u]) >= 0
====
`;
const CONFIG = 'CONSTANT Users = {"ann", "bob"}\nINIT Init\nNEXT Next\nINVARIANT Safe\n';
const ALGORITHM = String.raw`---- MODULE Bank ----
EXTENDS Integers
(* --algorithm bank
variables credit = 2, paid = 0;
begin
  Pay:
    while credit > 0 do
      credit := credit - 1;
      if paid < 5 then
        paid := paid + 1;
      end if;
    end while;
end algorithm; *)
Safe == credit >= 0
====
`;

/** Each has the right text, the mistake in its place, where that is marked, and the message with its advice. */
// prettier-ignore
const IN_MODULE = [
  ["Safe ==", "Safe =", "tla:13:6", "a definition is written with \"==\", as in Safe == ..."],
  ["Pay(u) ==", "Pay(u) =", "tla:8:8", "a definition is written with \"==\", as in Pay == ..."],
  ["[u] > 0", "[u] == 0", "tla:8:24", "\"==\" only defines; did you mean =?"],
  ["credit[u] > 0", "credit[u > 0", "tla:8:20", "this \"[\" is never closed: a \"]\" is missing"],
  ["Double(credit[u])", "Double(credit[u]", "tla:13:32", "this \"(\" is never closed: a \")\" is missing"],
  [">= 0", ">= 0)", "tla:13:48", "this \")\" closes nothing"],
  ["seat>>", "seat", "tla:11:19", "this \"<<\" is never closed: a \">>\" is missing"],
  ["credit, seat\n", "credit seat\n", "tla:4:17", "a comma is missing before seat"],
  ["u, paid", "u paid", "tla:10:35", "a comma is missing before paid"],
  ["holder |-> u", "holder -> u", "tla:10:30", "a record's field is written with \"|->\", as in [holder |-> ...]"],
  ["holder |-> u", "holder = u", "tla:10:30", "a record's field is written with \"|->\", as in [holder |-> ...]"],
  ["credit[u] > 0", "credits[u] > 0", "tla:8:14", "credits is not defined; did you mean credit?"],
  ["credit[u] > 0", "seat.payed", "tla:8:14", "\"payed\" is not in the domain of [holder |-> \"none\", paid |-> FALSE], in Pay"],
  ["EXTENDS Integers\n", "", "tla:4:16", "* is not defined | Add Integers to EXTENDS."],
  ["Integers", "Integer", "tla:2:9", "the module Integer cannot be found; did you mean Integers? | Put it beside the spec, or name its folder with --lib."],
  ["credit[u] > 0", "Len(<<>>) = 0", "tla:8:14", "Len is not defined | Add Sequences to EXTENDS."],
  ["credit[u] > 0", "Cardinality(Users) > 0", "tla:8:14", "Cardinality is not defined | Add FiniteSets to EXTENDS."],
  [": Pay(u)", ": Pay(u, 1)", "tla:12:34", "Pay takes 1 argument, and is given 2"],
  [": Pay(u)", ": Pay", "tla:12:34", "Pay takes 1 argument, and is given 0"],
  ["> 0", "> \"0\"", "tla:8:14", "\"0\" is a string, where an integer is needed, in Pay"],
  ["          /\\ seat' = [holder |-> u, paid |-> TRUE]\n", "", "tla:8:11", "the variable seat gets no value, in Pay"],
  ["seat' =", "seat' :=", "tla:10:20", ":= is not defined | Write x' = ... to assign."],
  ["x * 2", "IF x > 0 THEN 1", "tla:5:14", "this IF has no ELSE"],
  ["x * 2", "IF x > 0 1 ELSE 2", "tla:5:14", "this IF has no THEN"],
  ["x * 2", "if x > 0 then 1 else 2", "tla:5:14", "keywords are written in capitals: IF ... THEN ... ELSE"],
  ["x * 2", "LET y == x", "tla:5:14", "this LET has no IN"],
  ["x * 2", "Double(x)", "tla:5:14", "Double is not defined inside its own definition | Declare it as RECURSIVE above that."],
  ["x * 2", "Safe", "tla:5:14", "Safe is not defined until line 13 | Move its definition above this line."],
  ["Users : Pay", "Users Pay", "tla:12:17", "this \\E has no \":\" before its condition"],
  ["\\E u \\in", "\\E u in", "tla:12:22", "membership is written \\in"],
  ["![u]", "[u]", "tla:9:39", "a \"!\" is missing after EXCEPT, as in [f EXCEPT ![k] = v]"],
  ["\"none\"", "\"none", "tla:7:31", "this string is never closed"],
  ["\"none\"", "'none'", "tla:7:31", "a string is written in double quotes"],
  ["> 0", "> 0 && TRUE", "tla:8:28", "&& is not defined | Write /\\."],
  ["> 0", "!= 0", "tla:8:24", "TLA+ has no \"!=\": write # or /="],
  ["credit[u] > 0", "!seat.paid", "tla:8:14", "TLA+ has no \"!\" for negation: write ~"],
  ["TRUE", "true", "tla:10:46", "true is not defined; did you mean TRUE?"],
  ["====\n", "", "tla:13:48", "the module does not end with a line \"====\""],
  ["MODULE Bank", "MODULE Bnk", "tla:1:1", "Bank.tla holds the module Bnk, and must be named after it"],
  ["Rest ==", "Init ==", "tla:11:1", "Init is already defined"],
  ["Double(credit[u])", "credit'[u]", "cfg:4:11", "Safe is an action, and INVARIANT takes at most a condition on one state"],
  ["credit[u] > 0", "credit(u) > 0", "tla:8:14", "credit takes 0 arguments, and is given 1"],
  ["/\\ seat' =", "seat' =", "tla:10:11", "a /\\ or a \\/ is missing before seat"],
  ["Rest ==", "// c\nRest ==", "tla:11:1", "// is not defined | Write \\* for a comment, or \\div to divide."],
  ["> 0", "> 0;", "tla:8:27", "a \";\" cannot stand here: conditions are joined with /\\"],
  ["credit[u] > 0", "credit[\"eve\"] > 0", "tla:8:14", "\"eve\" is not in the domain of [ann |-> 1, bob |-> 1], in Pay"],
  ["credit[u] > 0", "credit[u]", "tla:8:14", "1 is an integer, where a Boolean is needed, in Pay"],
  [">= 0", ">= 0 /\\ TRUE \\/ TRUE", "tla:13:57", "/\\ and \\/ need parentheses to say which comes first"],
  ["x * 2", "x *", "tla:5:16", "an expression is missing after \"*\""],
  ["x * 2", "x / 2", "tla:5:16", "/ is not defined | Write \\div."],
  ["        /\\ seat = [holder |-> \"none\", paid |-> FALSE]\n", "", "tla:6:9", "the variable seat gets no value, in Init"],
  [">= 0", "=> 0", "tla:13:26", "2 is an integer, where a Boolean is needed, in Safe"],
];

// prettier-ignore
const IN_CONFIG = [
  ["Safe", "Save", "cfg:4:11", "INVARIANT names Save, which the spec does not define; did you mean Safe?"],
  ["INVARIANT", "INVARIENT", "cfg:4:1", "INVARIENT is no keyword of a configuration; did you mean INVARIANT?"],
  ["INIT Init", "INIT init", "cfg:2:6", "INIT names init, which the spec does not define; did you mean Init?"],
  ["NEXT Next\n", "", "cfg:1:1", "the configuration names no behaviour | Add SPECIFICATION, or INIT and NEXT."],
  ["CONSTANT Users = {\"ann\", \"bob\"}\n", "", "tla:3:10", "the constant Users is given no value | Add \"CONSTANT Users = ...\" to Bank.cfg."],
  ["Users =", "User =", "cfg:1:10", "the spec has no constant User; did you mean Users?"],
  ["Users =", "Users ==", "cfg:1:16", "a constant is given its value with one \"=\""],
  ["\"bob\"}", "\"bob\"", "cfg:1:18", "this \"{\" is never closed: a \"}\" is missing"],
  ["{\"ann\", \"bob\"}", "1..3", "cfg:1:19", "\".\" cannot stand here in a configuration | A configuration holds only names and plain values. Define an expression in the module, and name it here."],
  ["INVARIANT Safe\n", "", null, "the spec has no property to check | The candidate is Safe.\nAdd a line such as \"INVARIANT Safe\" to Bank.cfg."],
  ["Safe", "Next", "cfg:4:11", "Next is an action, and INVARIANT takes at most a condition on one state"],
  ["Safe", "Double", "cfg:4:11", "INVARIANT names Double, which takes arguments"],
  ["INIT Init\nNEXT Next", "SPECIFICATION Spec", "cfg:2:15", "SPECIFICATION names Spec, which the spec does not define"],
  ["Safe", "credit > 0", "cfg:4:18", "\">\" cannot stand here in a configuration | A configuration holds only names and plain values. Define an expression in the module, and name it here."],
];

// prettier-ignore
const IN_ALGORITHM = [
  ["credit - 1;", "credit - 1", "tla:8:27", "the PlusCal algorithm cannot be translated: expected \";\", but found \"if\" (line 8)"],
  ["credit :=", "credit =", "tla:8:14", "the PlusCal algorithm cannot be translated: expected \":=\", but found \"=\" (line 8)"],
  ["      end if;\n", "", "tla:11:9", "the PlusCal algorithm cannot be translated: expected \"end if\", but found \"while\" (line 11)"],
  ["    end while;\n", "", "tla:12:5", "the PlusCal algorithm cannot be translated: expected \"end while\", but found \"algorithm\" (line 12)"],
  [" then", "", "tla:10:9", "the PlusCal algorithm cannot be translated: expected \"then\", but found \"paid\" (line 10)"],
  [" do", "", "tla:8:7", "the PlusCal algorithm cannot be translated: expected \"do\", but found \"credit\" (line 8)"],
  ["paid :=", "payed :=", "tla:10:9", "the PlusCal algorithm cannot be translated: payed is assigned to, but is no variable of the algorithm; did you mean paid? (line 10)"],
  ["paid + 1", "payed + 1", "tla:10:17", "payed is not defined; did you mean paid?"],
  ["paid < 5", "paid == 5", "tla:9:15", "\"==\" only defines; did you mean =?"],
  ["paid := paid + 1", "credit := 1", "tla:10:9", "the PlusCal algorithm cannot be translated: this statement needs a label, since it sets credit a second time in one step (line 10) | Add one, or let the translator do so with the comment (* PlusCal options (label) *)"],
  ["paid := paid + 1", "goto Py", "tla:10:14", "the PlusCal algorithm cannot be translated: bank has no label Py; did you mean Pay? (line 10)"],
  ["begin\n", "", "tla:5:6", "the PlusCal algorithm cannot be translated: expected \"begin\", but found \":\" (line 5)"],
  ["credit = 2,", "credit := 2,", "tla:4:18", "the PlusCal algorithm cannot be translated: a variable is declared with \"=\", not with \":=\" (line 4)"],
  ["end algorithm;", "", "tla:12:14", "the PlusCal algorithm cannot be translated: expected a statement, but found the end of its comment (line 12)"],
  ["paid + 1", "(paid + 1", "tla:10:17", "the PlusCal algorithm cannot be translated: this \"(\" is never closed (line 10)"],
];

async function told(module, config) {
  const folder = folderWith({ 'Bank.tla': module, 'Bank.cfg': config });
  const result = await checkSpec(join(folder, 'Bank.tla'), 'verify', { engine: 'builtin', cache: false });
  const { verdict, location, message, advice, markedLine } = result;
  if (location)
    expect((location.file.endsWith('cfg') ? config : module).split('\n')[location.line - 1]).toBe(markedLine.text);
  const place = location && `${location.file.slice(-3)}:${location.line}:${location.column}`;
  return [verdict, place, (advice ? `${message} | ${advice}` : message).replaceAll(`${folder}/`, '')];
}

test('the model itself passes', async () => {
  expect((await told(MODULE, CONFIG))[0]).toBe('PASS');
});

test.for(IN_MODULE)('a module with %j written as %j', async ([right, wrong, place, words]) => {
  expect(await told(MODULE.replace(right, wrong), CONFIG)).toEqual(['ERROR', place, words]);
});

test.for(IN_CONFIG)('a configuration with %j written as %j', async ([right, wrong, place, words]) => {
  expect(await told(MODULE, CONFIG.replace(right, wrong))).toEqual(['ERROR', place, words]);
});

test.for(IN_ALGORITHM)('an algorithm with %j written as %j', async ([right, wrong, place, words]) => {
  expect(await told(ALGORITHM.replace(right, wrong), 'SPECIFICATION Spec\nINVARIANT Safe')).toEqual([
    'ERROR',
    place,
    words,
  ]);
});

test('an expression that is nested too deeply is a PASS or one plain line', async () => {
  const [verdict, , words] = await told(MODULE.replace('x * 2', `${'('.repeat(3000)}x${')'.repeat(3000)}`), CONFIG);
  expect(`${verdict} ${words}`).toMatch(/^PASS|^ERROR an expression is nested too deeply \|/);
});

test('the candidates are the conditions on the state, and the temporal formulas that are not the behaviour', async () => {
  const more = String.raw`vars == <<credit, seat>>
Spec == Init /\ [][Next]_vars
FairSpec == Spec /\ WF_vars(Next)
Holder == seat.holder
Small == 1 < 2
Spent == <>(\A u \in Users : credit[u] = 0)
====`;
  const [, , words] = await told(MODULE.replace('====', more), 'CONSTANT Users = {"ann"}\nSPECIFICATION Spec');
  expect(words).toContain('The candidates are Safe and Spent.');
});

test('TLC gets the same words, with its own beneath them', async (context) => {
  const result = await checkOnTlc(
    context,
    { M: 'VARIABLE x\nInit == x == 0\nNext == UNCHANGED x' },
    'INIT Init NEXT Next',
  );
  expect(result).toMatchObject({
    message: '"==" only defines; did you mean =?',
    location: { line: 3, column: 11 },
    engineOutput: expect.any(String),
  });
});
