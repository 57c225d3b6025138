import { describe, expect, it } from 'vitest';
import { constantInvariants, initialOnlySigns, samplingIn } from '../../../../engines/languages/tla/caveats.js';
import { readConfig } from '../../../../engines/languages/tla/config.js';
import { loadGrammar } from '../../../../engines/languages/tla/grammar.js';
import { outlineOf } from '../../../../engines/languages/tla/outline.js';
import { reach } from '../../../../engines/languages/tla/reach.js';

await loadGrammar();

const moduleText = (...lines) => ['---- MODULE M ----', ...lines, '===='].join('\n');
const outline = (...lines) => outlineOf(moduleText(...lines));
const names = (list) => list.map(({ name }) => name);
const model = (config, ...lines) => {
  const root = { ...outline(...lines), stem: 'M', file: { path: 'M.tla', text: moduleText(...lines) } };
  return { root, modules: [root], config: readConfig({ path: 'M.cfg', text: config }) };
};

describe('the outline of a TLA+ module', () => {
  it('has imports of every form, and none from comments or from after the module', () => {
    const lines = ['EXTENDS A, (* X, *) B', 'LOCAL INSTANCE C WITH a <- 1, + <- F', 'I(z) == INSTANCE D'];
    const { imports, instances } = outlineOf(`${moduleText(...lines, 'E == LET J == INSTANCE G IN J!K')}\nINSTANCE Y`);
    expect(imports).toEqual(['A', 'B', 'C', 'D', 'G']);
    expect(instances[0].substitutions.map(({ name, node }) => `${name} ${node.text}`)).toEqual(['a 1', '(plus) F']);
  });

  it('has declarations, and definitions of every form', () => {
    const found = outline(
      ...['CONSTANTS N, F(_)', 'VARIABLES x, y', 'ASSUME N > 0', 'RECURSIVE R(_)', 'R(n) == LET L == 1 IN R(L)'],
      ...['LOCAL a ⊕ b == a', '-. a == a', 'f[n \\in Nat] == "s"', '---- MODULE In ----', 'Z ≜ 1', '===='],
    );
    expect(names(found.constants)).toEqual(['N', 'F']);
    expect(names(found.variables)).toEqual(['x', 'y']);
    expect(found.assumptions.map(({ text }) => text)).toEqual(['ASSUME N > 0']);
    expect(names(found.definitions)).toEqual(['R', '(oplus)', '(negative)', 'f', 'Z']);
    expect(found.strings).toEqual(['s']);
  });

  it('gives offsets in the text, after characters of any width', () => {
    const text = moduleText('(* é 😀 *) A == 1');
    expect(outlineOf(text).definitions[0].node).toMatchObject({ start: text.indexOf('A =='), text: 'A == 1' });
  });

  it('reads a tree that is deeper than the call stack', () => {
    expect(names(outline(`A == 0${'\n + 1'.repeat(15_000)}`).definitions)).toEqual(['A']);
  });

  it('only skims a module with an enormous line', () => {
    expect(outline('EXTENDS B', `A == 0${' + 1'.repeat(20_000)}`)).toMatchObject({ tree: undefined, imports: ['B'] });
  });

  it('takes Nat for a name like any other', () => {
    expect(reach([outline('Nat == B', 'A == Nat')], ['A']).names).toContain('B');
  });

  it.each([
    ['{ skip; }', 'pcal_algorithm'],
    ['{ if if }', undefined],
  ])('finds the algorithm %s and its translation', (body, type) => {
    const { pluscal, tree } = outline(
      `(* --algorithm a { ${body} } *)`,
      '\\* BEGIN TRANSLATION',
      'A == 1',
      '\\* END TRANSLATION',
    );
    expect(tree).toBeDefined();
    expect(pluscal.algorithm?.type).toBe(type);
    expect(pluscal.translation).toMatchObject({ text: expect.stringContaining('A == 1') });
  });
});

describe('what roots reach', () => {
  it('follows substitutions and symbols in any spelling across modules, and nothing else', () => {
    const user = outline('INSTANCE L WITH p <- Given, q <- Spare', 'Root == Lib ⊕ 1', 'Given == 1', 'Spare == 2');
    const library = outline('CONSTANTS p, q', 'Lib == p', 'a (+) b == a', 'a ++ b == q');
    expect(names(reach([user, library], ['Root']).definitions).sort()).toEqual([
      '(oplus)',
      'Given',
      'Lib',
      'Root',
      'p',
    ]);
  });

  it.each(['[]x', '□x', '◇x', 'x ~> x', 'x ⇸ x', 'WF_x(x)'])('takes %s for temporal', (formula) => {
    const warnings = initialOnlySigns(model('PROPERTY P Q', 'VARIABLE x', `P == ${formula}`, 'Q == x'));
    expect(warnings).toEqual([expect.stringContaining('PROPERTY Q')]);
  });
});

describe('a module that the grammar refuses', () => {
  const refused = (config, line) => model(config, 'EXTENDS TLC, A', 'INSTANCE B', line, 'Odd == ) (');

  it('still has its name and imports', () => {
    expect(refused('', '').root).toMatchObject({ tree: undefined, name: 'M', imports: ['TLC', 'A', 'B'] });
  });

  it('draws no claim about its properties', () => {
    expect(constantInvariants(model('INVARIANT I', 'I == TRUE'))).toEqual(['I']);
    expect(constantInvariants(refused('INVARIANT I', 'I == TRUE'))).toBeUndefined();
  });

  it('is sampled if it mentions a random operator outside comments', () => {
    expect(samplingIn(refused('INIT I', 'Unused == RandomElement({1})'))).toBeDefined();
    expect(samplingIn(refused('INIT I', '\\* RandomElement'))).toBeUndefined();
  });
});
