/** How to state a property in Quint, with this definition as the example. */
export function adviceToName(name = 'safe', isTemporal = false): string {
  if (isTemporal) return `Name one in the first lines, as in "// CHECK-ARGS: --temporal=${name}".`;
  return `Name one in the first lines, as in "// CHECK-ARGS: --invariant=${name}", or declare "invariant ${name} = ..." in the module.`;
}
