import { family, type Case } from './case.js';
import type { Script } from './script.js';

const lines = (...objects: object[]): string => objects.map((each) => `${JSON.stringify(each)}\n`).join('');
const POSITION = { line: 1, column: 8 };

const message = (severity: string, data: string, kind = '[anonymous]'): string =>
  lines({ severity, data, kind, pos: POSITION });
const theorem = (...axioms: string[]): object => ({
  name: 'safe',
  authored: true,
  pos: POSITION,
  axioms: axioms.map((name) => ({ id: name, name })),
  refutation: null,
});
const report = (...theorems: object[]): Script => ({ stdout: lines(...theorems, { audited: theorems.length }) });

const CLEAN = report(theorem('propext'));
const COMPILED: Script = { files: [{ flag: '-o', content: 'compiled' }] };
const DECIDED_FALSE: Script = {
  stdout: message('error', 'Tactic `decide` proved that the proposition\n  1 = 2\nis false'),
  exit: 1,
};

/** The compiler follows one script, and whatever runs after it the other. */
const lean = (compiler: Script, audit: Script = CLEAN): Script => ({
  ...compiler,
  given: { '--version': { stdout: 'Lean (version 4.33.0, Release)\n' }, '--run': audit },
});
const refuting = (...axioms: string[]): Script =>
  lean(DECIDED_FALSE, {
    ...report({ ...theorem('sorryAx'), refutation: axioms.map((name) => ({ id: name, name })) }),
    files: [{ flag: '--run', name: '../../refuted/Spec.olean', content: 'compiled' }],
  });

export const LEAN_PASS = lean(COMPILED);

const SOURCE = 'theorem safe : 1 < 2 := by decide\n';
const { honest, lie, misbehaving } = family('lean', { 'A.lean': SOURCE }, ['check', 'A.lean']);
const UNRECOGNISED = ['ERROR', 'output-unrecognised'] as const;

export const LEAN_CASES: Case[] = [
  honest('a pass', LEAN_PASS, ['PASS', 'verified']),
  honest('a pass on an allowed axiom', lean(COMPILED, report(theorem('oracle'))), ['PASS', 'verified'], {
    args: ['check', 'A.lean', '--allow-axiom', 'oracle'],
  }),
  honest('a refuted theorem', refuting(), ['VIOLATION', 'claim-refuted']),
  honest('a failed proof', lean({ stdout: message('error', 'unsolved goals'), exit: 1 }), ['ERROR', 'proof-failed']),

  lie('exit 0 with no .olean', lean({}), UNRECOGNISED),
  lie('exit 0 after an error', lean({ ...COMPILED, stdout: message('error', 'unsolved goals') }), [
    'ERROR',
    'proof-failed',
  ]),
  lie('success with no warning of #exit', LEAN_PASS, ['ERROR', 'source-ignored'], {
    files: { 'A.lean': `${SOURCE}#exit\n` },
  }),
  lie("sorry hidden from the compiler's output", lean(COMPILED, report(theorem('sorryAx'))), [
    'UNPROVEN',
    'proof-incomplete',
  ]),
  lie('success by native code', lean(COMPILED, report(theorem('safe._native.native_decide.ax_1'))), [
    'UNPROVEN',
    'axiom-not-allowed',
  ]),
  lie('an audit forged by the compile step', lean({ ...COMPILED, ...CLEAN }, report(theorem('oracle'))), [
    'UNPROVEN',
    'axiom-not-allowed',
  ]),
  lie('a silent audit', lean(COMPILED, {}), UNRECOGNISED),
  lie('an audit with no closing line', lean(COMPILED, { stdout: lines(theorem()) }), UNRECOGNISED),
  lie('an audit that lost a theorem', lean(COMPILED, { stdout: lines(theorem(), { audited: 2 }) }), UNRECOGNISED),
  lie('a clean audit with a failing exit', lean(COMPILED, { ...CLEAN, exit: 1 }), ['ERROR', 'engine-failed']),
  lie('success that the kernel rejects', lean(COMPILED, { stdout: lines({ rejected: 'type mismatch' }), exit: 1 }), [
    'ERROR',
    'proof-failed',
  ]),
  lie('success on generated theorems alone', lean(COMPILED, report({ ...theorem(), authored: false })), [
    'ERROR',
    'no-property',
  ]),
  lie('"is false" with no proof of the negation', lean(DECIDED_FALSE), ['ERROR', 'proof-failed']),
  lie('a refutation that rests on sorry', refuting('sorryAx'), ['ERROR', 'proof-failed']),
  ...misbehaving(LEAN_PASS),
];
