/** The model on which `rsm doctor` tries a checker of TLA+, by file name. */
export function ringModel(outcome: 'passing' | 'failing'): Record<string, string> {
  return {
    'Ring.tla': [
      '---- MODULE Ring ----',
      'EXTENDS Naturals',
      'VARIABLE n',
      'Init == n = 0',
      "Next == n' = (n + 1) % 3",
      `Small == n < ${outcome === 'passing' ? 3 : 2}`,
      '====',
    ].join('\n'),
    'Ring.cfg': 'INIT Init\nNEXT Next\nINVARIANT Small\n',
  };
}
