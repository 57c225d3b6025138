/** The files in official/ and faulty/ are our own algorithms, each with what the official translator 1.12 wrote for it. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { locationOf, readSource } from '../../../../../engines/kit/source.js';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { compare } from '../../../../../engines/languages/tla/pluscal/compare.js';
import { translateModule } from '../../../../../engines/languages/tla/pluscal/index.js';

beforeAll(loadGrammar);

const TRANSLATION = /(?<=BEGIN TRANSLATION.*\n)[^]*(?=\\\* END TRANSLATION)/;
const recorded = (folder, name) => readSource(join(import.meta.dirname, folder, name));
const edited = (file, from, to) => {
  const text = file.text.replace(from, to);
  expect(text).not.toBe(file.text);
  return { ...file, text };
};
const moduleWith = (text) => ({ path: 'M.tla', text: `---- MODULE M ----\n${text}\n====\n` });
const translationOf = (file, setting?) => TRANSLATION.exec(translateModule(file, setting).file.text)[0];
const flat = (text) => text.replace(/\s+/g, ' ');
const unmentioned = { mentions: new Set<string>() };

function problemOf(file, setting?) {
  try {
    translateModule(file, setting);
  } catch (error) {
    return error.problem ?? error;
  }
}

describe.for(readdirSync(join(import.meta.dirname, 'official')))('%s', (name) => {
  const file = recorded('official', name);

  test('keeps the official translation', () => {
    expect(translateModule(file, unmentioned).file).toBe(file);
  });

  test('gets the same one if it has none', () => {
    const [official] = TRANSLATION.exec(file.text);
    const ours = translationOf(edited(file, TRANSLATION, ''), unmentioned);
    expect(compare(official, ours)).toMatchObject({ difference: 'none', pairs: expect.any(Array) });
    const ending = (text) => text.match(/Terminat\w+|"Failure.*"/g);
    expect(ending(ours)).toEqual(ending(official));
  });
});

describe("the official translator's faults", () => {
  test.for([
    ['Tank', "level' = 9"],
    ['Kettle', 'WF_vars(Heat("cook"))'],
    ['Lockers', "opened' = (opened \\cup {n})"],
    ['Survey', `pc = "stop" /\\ depth' = Head(stack).depth`],
    ['RenamedGoto', 'pc |-> "again_"'],
    ['OwnChoice', '\\A self \\in (1..2) : rsmValues[self] \\in ({id[self], 0})'],
    ['BareValue', 'ok = (FALSE \\/ TRUE)'],
    ['LostLabel', 'b == /\\ pc = "b"'],
  ])('%s gets the right translation, with %s', ([name, right]) => {
    const file = recorded('faulty', `${name}.tla`);
    expect(flat(translationOf(file, { ...unmentioned, ignoresFairness: true }))).toContain(right);
  });

  test('a parameter is restored after a tail call once something can see it', () => {
    const file = recorded('official', 'Procedures.tla');
    const restorations = (text) => text.match(/left' = Head\(stack\)\.left/g).length;
    const before = restorations(file.text);
    expect(restorations(translationOf(file, { mentions: new Set(['left']) }))).toBe(before + 1);
    const reading = edited(edited(file, TRANSLATION, ''), 'when sum > 0', 'when left = 0');
    expect(restorations(translationOf(reading, unmentioned))).toBe(before + 1);
  });

  test.for([
    ['await \\E n \\in S : n > 0', '\\E n \\in S : n > 0'],
    ['await \\A k, n \\in S : n > k', '\\A k, n \\in S : n > k'],
    ['x := {n \\in S : n > 0}', '{n \\in S : n > 0}'],
    ['x := {n + 1 : n \\in S}', '{n + 1 : n \\in S}'],
    ['x := [k \\in f[1], n \\in S |-> n]', '[k \\in f[1], n \\in S |-> n]'],
    ['x := LET n == 2 IN n', 'LET n == 2 IN n'],
    ['with (n = n + 1) x := n', "LET n == 7 + 1 IN /\\ x' = n"],
    ['await \\E k \\in S : n \\in S', '\\E k \\in S : 7 \\in S'],
    ['x := {n \\in S}', '{7 \\in S}'],
    ['x := [k \\in S |-> n \\in S]', '[k \\in S |-> 7 \\in S]'],
  ])("a macro's %s sees its caller's parameter only where it is free", ([body, right]) => {
    const macros = `macro Inner() { ${body} } macro Outer(n) { Inner() }`;
    const file = moduleWith(`(* --algorithm A { variable x; ${macros} { Outer(7) } } *)`);
    expect(flat(translationOf(file))).toContain(right);
  });

  test("a macro's with does not capture a name in an argument", () => {
    const algorithm = 'variable x; macro M(a) { with (n \\in S) x := n + a } { with (n \\in T) M(n) }';
    expect(flat(translationOf(moduleWith(`(* --algorithm A { ${algorithm} } *)`)))).toContain(
      "\\E n_ \\in S: /\\ x' = (n_ + n)",
    );
  });

  test('an endless loop that is left by a call and a goto may end', () => {
    const file = moduleWith(
      '(* --algorithm A { procedure P() { p: return } { a: while (TRUE) { call P(); goto Done } } } *)',
    );
    expect(translationOf(file)).toContain('\\/ Terminating');
  });

  test('a single process knows itself', () => {
    const file = moduleWith('(* --algorithm A { variable x; process (P = 1 + 2) { a: x := self * 2 } } *)');
    expect(translationOf(file)).toContain("x' = ((1 + 2) * 2)");
  });
});

describe('a translation in the file', () => {
  const file = recorded('official', 'Statements.tla');

  test.for([
    ['another checksum', /chksum\(pcal\) = "\w+"/, 'chksum(pcal) = "1"'],
    ['pc in last place', /pc, (n, pick, shelf, spare)/g, '$1, pc'],
    ['an assertion at another line', /line \d+/, 'line 99'],
    ['UNCHANGED for a primed variable', "n' = n\n", 'UNCHANGED n\n'],
    ['no name for the last step', /Terminating ==.*([^]*)Terminating/, '$1(pc = "Done" /\\ UNCHANGED vars)'],
    ['no last step', /.*Terminat.*/g, ''],
    ['a comment in the algorithm', 'print n;', 'print (* it *) n; \\* with } and ;'],
  ])('is kept with %s', ([, from, to]) => {
    const changed = edited(file, from, to);
    expect(translateModule(changed).file).toBe(changed);
  });

  test.for([
    ['a value in the algorithm', 'n < 2', 'n < 3'],
    ['a definition', 'n + pick', 'n - pick'],
    ['a label', 'inner: ', ''],
    ['parentheses', 'a = b \\/ n = 1 }', 'a = (b \\/ n) = 1 }'],
    ['an option', '(* --fair', '(* PlusCal options (noDoneDisjunct) *) (* --fair'],
    ['a value in the translation', "pick' = 2", "pick' = 3"],
    ['what is unchanged', 'UNCHANGED << shelf, spare >>', 'UNCHANGED shelf'],
    ['the last step', 'Terminating == pc = "Done"', 'Terminating == TRUE'],
    ['an action of Next', /(?<=Next == .*) \\\/ late/, ''],
    ['a conjunct of Spec', 'WF_vars(Next)', 'WF_vars(Next) /\\ [](n = 1)'],
    ['only indentation', "/\\ PrintT(n')", `${' '.repeat(11)}/\\ PrintT(n')`],
    ['a translation that cannot be parsed', "pick' = 2", "pick' = = 5"],
  ])('is stale after a change of %s', ([, from, to]) => {
    expect(problemOf(edited(file, from, to), { ignoresFairness: true })).toMatchObject({
      reason: 'stale-translation',
      message: expect.stringMatching(/no longer matches its translation$/),
      location: { line: locationOf(file, file.text.indexOf('BEGIN')).line },
    });
  });

  test.for([
    ['--fair algorithm', '--algorithm'],
    ['WF_vars', 'SF_vars'],
  ])('with %s changed is stale only if fairness matters', ([from, to]) => {
    const changed = edited(file, from, to);
    expect(problemOf(changed).message).toMatch(/their fairness differs$/);
    expect(translateModule(changed, { ignoresFairness: true }).file).toBe(changed);
  });

  test('may have been made with options on the command line', () => {
    const terminating = edited(file, '--fair algorithm', '--algorithm');
    expect(translateModule(terminating, { hadTermination: true }).file).toBe(terminating);
    const labelled = edited(recorded('official', 'Options.tla'), ', label, labelRoot Step, noDoneDisjunct', '');
    expect(translateModule(labelled).file).toBe(labelled);
  });

  test('of an early translator is replaced', () => {
    const early = [
      [/\(chksum.*/, ''],
      ['CONSTANT defaultInitValue', ''],
      ['= defaultInitValue', '= {}'],
      ["spare' = (a = b \\/ n = 1)", "spare' = a = b \\/ n = 1"],
    ].reduce((each, [from, to]) => edited(each, from, to), file);
    expect(translationOf(early)).toContain('spare = defaultInitValue');
  });
});

test.for(['kept', 'made'])('a place in a translation that was %s leads to the algorithm', (how) => {
  const official = recorded('official', 'Macros.tla');
  const file = how === 'kept' ? official : edited(official, TRANSLATION, '');
  const { file: checked, origin } = translateModule(file);
  const start = checked.text.indexOf('BEGIN TRANSLATION');
  const sourceOf = (text) => file.text.slice(origin(checked.text.indexOf(text, start)));
  expect(sourceOf('Append')).toMatch(/^Append\(queue/);
  expect(sourceOf("total' =")).toMatch(/^total := total \+ weight/);
  expect(sourceOf('total > 1')).toMatch(/^total > 1 THEN/);
  expect(sourceOf('Assert')).toMatch(/^assert/);
  expect(sourceOf('keep(self) ==')).toMatch(/^keep:/);
  expect(sourceOf('====')).toBe('====\n');
  expect(origin(5)).toBe(5);
});

describe('which algorithm', () => {
  const algorithm = (value) => `--algorithm A { variable x = ${value}; { a: skip } }`;
  const markers = '\\* BEGIN TRANSLATION\n\\* END TRANSLATION';

  test.for([
    ['prose', '(* The --algorithm below is by hand. *)'],
    ['a string', `S == "${algorithm(1)}"`],
    ['a module written by hand after one', `(* ${algorithm(1)} *)\nInit == TRUE`],
    ['a note after the module', `====\n${algorithm(1)}`],
  ])('%s is none', ([, text]) => {
    expect(translateModule(moduleWith(text))).toBeUndefined();
  });

  test.for([
    ['after prose', `\\* The --algorithm is below, and BEGIN TRANSLATION after it.\n(* ${algorithm(1)} *)\n${markers}`],
    ['after a string', `S == "${algorithm(2)}"\n(* ${algorithm(1)} *)`],
    ['outside, if the module has markers', `${markers}\n====\n${algorithm(1)}`],
    ['with markers in boxes', `(* ${algorithm(1)}\n** BEGIN TRANSLATION **)\n(** END TRANSLATION **)`],
  ])('one is found %s', ([, text]) => {
    expect(translateModule(moduleWith(text)).file.text).toMatch(/\nInit == \/\\ x = 1\n[^]*END TRANSLATION/);
  });

  test('code after the comment keeps its column', () => {
    const line = `(* ${algorithm(1)} *) B == 1`;
    expect(translateModule(moduleWith(line)).file.text).toContain(`\n${' '.repeat(line.indexOf('B =='))}B == 1`);
  });

  test('a marker without its end is refused', () => {
    expect(problemOf(moduleWith(`(* ${algorithm(1)} *)\n\\* BEGIN TRANSLATION`))).toMatchObject({
      reason: 'parse-error',
      location: { line: 3 },
    });
  });
});

test('a tab counts up to the next multiple of eight columns', () => {
  const file = moduleWith(`(* --algorithm A { variable x; { a: await\n\t/\\ x\n        /\\ ~x } } *)`);
  expect(translationOf(file)).toMatch(/\n {5}\/\\ \/\\ x\n {8}\/\\ ~x\n/);
});

// The mistake is at the sign §.
test.for([
  ['{ a: x := 1§ b: skip }', 'expected ";", but found "b"'],
  ['{ a: x := §; }', 'expected an expression, but found ";"'],
  ['{ a: x §= 1 }', 'expected ":=", but found "="'],
  ['{ a: x := §(1 + 2; skip }', 'this "(" is never closed'],
  ['{ a: while (x) { §} }', 'expected a statement, but found "}"'],
  ['{ a: §y := 1 }', 'y is assigned to, but is no variable of the algorithm'],
  ['{ a: x := 1; §x := 2 }', 'needs a label, since it sets x a second time in one step'],
  ['{ a: §x := 1 || x[1] := 2 }', 'x is set twice in one step'],
  ['{ a: skip; §while (x) skip }', 'needs a label, since it is a "while"'],
  ['{ a: goto a; §skip }', 'needs a label, since it follows a "goto"'],
  ['{ a: if (x) { b: skip }; §skip }', 'needs a label, since it follows an "if" that holds a label'],
  ['process (P = 1) { §skip }', 'needs a label, since it is the first of P'],
  ['{ with (i \\in S) { x := 1; §x := 2 } }', 'but it is inside a "with"'],
  ['{ a: with (i \\in S) { §b: skip } }', 'the label b is inside a "with" statement'],
  ['{ a: skip; §a: skip }', 'a is declared twice'],
  ['{ §Done: skip }', 'the name Done is reserved'],
  ['process (P = 1) variable §x; { a: skip }', 'x is declared twice'],
  ['process (P = 1) variable §pc; { a: skip }', 'the name pc is reserved'],
  ['process (P = 1) { a: goto §b } process (Q = 2) { b: skip }', 'P has no label b'],
  ['{ a: §return }', '"return" is outside any procedure'],
  ['{ a: call §P() }', 'there is no procedure P'],
  ['procedure P(v) { p: return } { a: call §P() }', 'P takes 1 argument, not 0'],
  ['procedure P(v) variable l; { p: l := 1; §return } { a: skip }', 'it sets l a second time'],
  ['procedure P() variable §l \\in S; { p: return } { a: skip }', 'is declared with "="'],
  ['{ a: §M() }', 'there is no macro M'],
  ['macro M() { §M() } { a: M() }', 'the macro M calls itself'],
  ['macro M() { §m: skip } { a: M() }', 'the label m is inside a macro'],
  ['macro M(v) { v := 1 } { a: M(§x + 1) }', 'the macro assigns to v, so this must be a variable'],
  ['macro M() { x := 1 } { a: M(); §M() }', 'it sets x a second time'],
  ['{ a: skip } } §PlusCal options (fast)', '"fast" is no PlusCal option'],
  ['{ a: skip } } §PlusCal options (labelRoot a==1)', 'the option labelRoot needs a name'],
  ['{ a: skip } } §PlusCal options (wf sf)', 'the options wf and sf conflict'],
])('%s is refused: %s', ([text, message]) => {
  expect(problemOf(moduleWith(`(* --algorithm A { variable x;\n${text.replace('§', '')} } *)`))).toMatchObject({
    reason: 'parse-error',
    message: expect.stringContaining(message),
    location: { file: 'M.tla', line: 3, column: text.indexOf('§') + 1 },
  });
});

test('an algorithm that is cut short anywhere is refused', () => {
  for (const name of ['Procedures.tla', 'Macros.tla']) {
    const { text } = recorded('official', name);
    const [start, end] = [text.indexOf('variables') + 'variables '.length, text.indexOf(' *)')];
    for (let cut = start; cut < end; cut += 7)
      expect(problemOf({ path: name, text: `${text.slice(0, cut)} *)\n====` })?.reason).toBe('parse-error');
  }
});
