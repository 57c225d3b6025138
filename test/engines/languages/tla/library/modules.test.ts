/** Which module a name means, what is refused, and what becomes of a user's copy of a library module. */
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { ModelCheck } from '../../../../../engines/checkers/builtin/model-check.js';
import { Sources } from '../../../../../engines/kit/sources.js';
import { loadGrammar } from '../../../../../engines/languages/tla/grammar.js';
import { digestOf } from '../../../../../engines/languages/tla/lower/library/copies.js';
import { LIBRARY } from '../../../../../engines/languages/tla/lower/library/index.js';
import { javaOverrideOf } from '../../../../../engines/languages/tla/lower/library/java-overrides.js';
import { REFUSED, refusedIn } from '../../../../../engines/languages/tla/lower/library/refused.js';
import { RELEASED_DEFINITIONS } from '../../../../../engines/languages/tla/lower/library/released.js';
import { loadModel } from '../../../../../engines/languages/tla/model.js';
import { folderWith } from '../../../../support/cli.js';
import { tla } from '../../../../support/tla.js';
import { lowered } from './cases.js';

beforeAll(loadGrammar);

const filesOf = (bodies) =>
  Object.fromEntries(Object.entries(bodies).map(([name, body]) => [`${name}.tla`, tla(name, body)]));

/** What is wrong with the assumptions of the module M, or "nothing". */
function faultOf(bodies, cfg = '') {
  try {
    return new ModelCheck(lowered({ ...filesOf(bodies), 'M.cfg': cfg })).evidence().fault?.message ?? 'nothing';
  } catch (error) {
    return error.message;
  }
}

test.for([...LIBRARY.keys()])('%s loads with nothing installed', (name) => {
  expect(faultOf({ M: `EXTENDS ${name}\nASSUME FALSE` })).toBe('an assumption of M is false');
});

test('a module passes on only the modules that the real one does', () => {
  expect(faultOf({ M: 'EXTENDS SequencesExt\nASSUME Max(Range(<<1, 2>>)) = BagCardinality(1 :> 2)' })).toBe('nothing');
  expect(faultOf({ M: 'EXTENDS Bitwise\nASSUME 1 + 1 = 2' })).toBe('+ is not defined');
  expect(faultOf({ M: 'EXTENDS Functions\nASSUME ValuesOf(<<>>) = {}' })).toBe('ValuesOf is not defined');
});

test("the private modules are not the spec's, and the spec's are not theirs", () => {
  expect(faultOf({ M: 'EXTENDS Common' })).toBe('the module Common cannot be found');
  const M = 'EXTENDS Common, SequencesExt, Primitives\nASSUME ToSet(<<Listed>>) = {Items}';
  expect(faultOf({ M, Common: 'Listed == 4', Primitives: 'Items == 4' })).toBe('nothing');
});

test('the operators of TLAPS that TLC cannot evaluate have their meaning', () => {
  const M = String.raw`EXTENDS BagsTheorems
ASSUME IsWellFoundedOn(OpToRel(<, 1..3), 1..3) /\ ~IsWellFoundedOn({<<1, 2>>, <<2, 1>>}, 1..3)
ASSUME Scaling(2, <<1, 3>>) = <<2, 6>> /\ Scaling(0, <<1>>) = EmptyBag /\ SeqToBag(<<2, 1, 2>>) = <<1, 2>>`;
  expect(faultOf({ M })).toBe('nothing');
  const counts = 'ASSUME <<NatAsSet(0, 1), CardSum({2, 3}, LAMBDA n : n)>> = <<{<<0, 1>>}, 5>>';
  expect(faultOf({ M: `EXTENDS FiniteSetsExt_theorems_proofs\n${counts}` })).toBe('nothing');
});

test("Apalache's operators have their meaning", () => {
  const M = String.raw`EXTENDS Apalache, Sequences, Naturals
ASSUME Skolem(ConstCardinality(Expand({1}) := {1})) /\ SetAsFun({<<2, 5>>, <<1, 4>>}) = <<4, 5>>
ASSUME MkSeq(2, LAMBDA n : n + 1) = <<2, 3>> /\ FunAsSeq(<<7, 8, 9>>, 2, 3) = <<7, 8>>
ASSUME ApaFoldSet(+, 1, {2, 3}) = 6 /\ ApaFoldSeqLeft(Append, <<>>, <<2, 1>>) = <<2, 1>> /\ Repeat(Append, 2, <<>>) = <<1, 2>>`;
  expect(faultOf({ M })).toBe('nothing');
  const counter = tla('M', "EXTENDS Apalache, Naturals\nVARIABLE n\nInit == n := 0\nNext == n' := (n + 1) % 3");
  const { distinctStates } = new ModelCheck(lowered({ 'M.tla': counter, 'M.cfg': 'INIT Init NEXT Next' })).evidence();
  expect(distinctStates).toBe(3);
});

test('a module may follow the root in its file, and its faults are shown there', () => {
  const fileWith = (body) => ({
    'M.tla': tla('M', 'EXTENDS Later\nASSUME Two = 2') + tla('Later', 'EXTENDS Last') + tla('Last', body),
    'M.cfg': '',
  });
  expect(new ModelCheck(lowered(fileWith('Two == 2'))).evidence().fault).toBeUndefined();
  expect(new ModelCheck(lowered(fileWith('Two == 3'))).evidence().fault.reason).toBe('assumption-false');
  const problem = expect.objectContaining({ location: expect.objectContaining({ file: 'M.tla', line: 9 }) });
  expect(() => lowered(fileWith('Two == Three'))).toThrow(expect.objectContaining({ problem }));
});

describe('an operator that is refused', () => {
  const uses = Object.keys(REFUSED).flatMap((module) =>
    Object.entries(refusedIn(module)).map(([name, { arities }]) => {
      const args = arities.map((arity) => ['0', 'LAMBDA p : 0', 'LAMBDA p, q : 0'][arity]);
      return { module, name, call: args.length > 0 ? `${name}(${args.join(', ')})` : name };
    }),
  );

  test.for(uses)('$name is named', ({ module, name, call }) => {
    expect(faultOf({ M: `EXTENDS ${module}\nASSUME ${call} = 0` })).toContain(`cannot check ${name}, which `);
  });

  test('does no harm where the check cannot come to it', () => {
    expect(faultOf({ M: 'EXTENDS IOUtils\nHome == IOEnv.HOME\nASSUME atoi("1") = 1' })).toBe('nothing');
    const M = 'EXTENDS IOUtils\nN == atoi(IOEnv.N)\nASSUME N = 3';
    expect(faultOf({ M }, 'CONSTANT N = 3')).toBe('nothing');
  });
});

describe('a spec for the release 2025.09 of CommunityModules', () => {
  test.for([
    'EXTENDS SequencesExt\nMax(a, b) == a\nASSUME Max(Last(<<1>>), 2) = 1',
    'EXTENDS SequencesExt, Functions\nIsSorted == Range(<<1>>)\nASSUME IsSorted = {1}',
    'EXTENDS Graphs\nASSUME \\A Roots \\in {1} : IsStronglyConnected([node |-> {Roots}, edge |-> {}])',
    'EXTENDS Inner\nRange == 1\nASSUME Last(<<Range>>) = 1',
  ])('may define what later ones do: %s', (M) => {
    expect(faultOf({ M, Inner: 'INSTANCE SequencesExt' })).toBe('nothing');
  });

  test('may not define what that release does', () => {
    expect(faultOf({ M: 'EXTENDS SequencesExt\nLast(s) == 1' })).toBe('Last is already defined');
    expect(faultOf({ M: 'EXTENDS SequencesExt, Functions\nRange(s) == 1' })).toBe('Range is already defined');
  });

  test('is not assumed because a module that sees none of those names defines one', () => {
    const M = 'EXTENDS SequencesExt\nI == INSTANCE Inner\nASSUME Max({1, 2}) = I!Max';
    expect(faultOf({ M, Inner: 'Max == 2' })).toBe('nothing');
  });
});

describe("a user's copy of a module", () => {
  const Functions = 'IsInjective(f) == "as written"\nExtra == 7';

  test('keeps the meaning of a definition that is not the library’s', () => {
    const M = 'EXTENDS Functions\nASSUME IsInjective(<<1>>) = "as written" /\\ Extra = 7';
    expect(faultOf({ M, Functions })).toBe('nothing');
  });

  test('gets the result of the Java code for a definition that is, whatever its layout', () => {
    const own = { Bitwise: 'LOCAL And(x, y, n, m) == 0', FiniteSetsExt: 'FoldSet(op(_, _), base, set) == 0' };
    for (const [name, text] of Object.entries(own))
      vi.spyOn(RELEASED_DEFINITIONS, name, 'get').mockReturnValueOnce(digestOf({ text: text.replace('LOCAL ', '') }));
    const M = String.raw`EXTENDS Bitwise, FiniteSetsExt, Naturals
ASSUME 6 & 3 = 2 /\ FoldSet(LAMBDA digit, number : 10 * number + digit, 0, {2, 1}) = 12`;
    const copies = {
      Bitwise: `${own.Bitwise}\nx & y == And(x, y, 0, x)`,
      FiniteSetsExt: own.FiniteSetsExt.replace('==', '==\n  (* A remark. *)'),
    };
    expect(faultOf({ M, ...copies })).toBe('nothing');
  });

  test('of one that comes with TLC gets its Java code by name', () => {
    const Bags = 'a (+) b == 0\nEmptyBag == 0\nExtra == 7';
    const M = 'EXTENDS Bags\nASSUME <<1>> (+) <<2>> (+) EmptyBag = <<3>> /\\ Extra = 7';
    expect(faultOf({ M, Bags })).toBe('nothing');
    const Json = 'JsonDeserialize(path) == 0';
    expect(faultOf({ M: 'EXTENDS Json\nASSUME JsonDeserialize("a") = 0', Json })).toContain('reads a file');
  });

  test('of Reals, for which TLC has no code, is read as it is', () => {
    const M = 'EXTENDS Reals\nASSUME 6 / 3 = 2';
    expect(faultOf({ M, Reals: 'EXTENDS Integers\na / b == a \\div b' })).toBe('nothing');
    expect(faultOf({ M })).toContain('cannot check the division of real numbers');
  });

  test("is what rsm's own modules pass on, and changes none of their operators", () => {
    const M = 'EXTENDS SequencesExt\nASSUME Extra = 7 /\\ Range(<<>>) = 1 /\\ ToSet(<<2>>) = {2}';
    expect(faultOf({ M, Functions: `${Functions}\nRange(f) == 1` })).toBe('nothing');
  });
});

describe('Java code that could override an operator', () => {
  const jar = (...entries) => zipSync(Object.fromEntries(entries.map((entry) => [entry, new Uint8Array()])));
  const community = jar('tlc2/overrides/TLCOverrides.class', 'tlc2/overrides/FiniteSetsExt.class');

  test.for([
    [{ 'Inner.class': '' }, 'Inner.class'],
    [{ 'tlc2/overrides/TLCOverrides.class': '' }, 'tlc2/overrides/TLCOverrides.class'],
    [{ 'lib.jar': jar('tlc2/module/M.class') }, 'lib.jar'],
    [{ 'lib.jar': jar('tlc2/overrides/TLCOverrides.class', 'tlc2/overrides/Mine.class') }, 'lib.jar'],
    [{ 'lib.jar': community, ...filesOf({ Functions: 'IsInjective(f) == TRUE' }) }, 'lib.jar'],
    [{ 'lib.jar': community }, undefined],
    [{ 'Other.class': '', 'lib.jar': jar('org/Inner.class') }, undefined],
  ])('case %$ is in $1', ([files, expected]) => {
    const folder = folderWith({ ...filesOf({ M: 'EXTENDS Inner, Functions', Inner: '' }), 'M.cfg': '', ...files });
    const surroundings = { sources: new Sources(), libraries: files['lib.jar'] ? [join(folder, 'lib.jar')] : [] };
    const model = loadModel(surroundings.sources.read(join(folder, 'M.tla')), surroundings);
    expect(javaOverrideOf(model, surroundings)).toBe(expected && join(folder, expected));
  });
});
