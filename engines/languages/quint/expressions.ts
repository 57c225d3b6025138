/** Builds Quint's expressions. A new node has the id 0 until `renumbered` gives it one. */
import type { QuintEx, QuintOpDef } from './library.js';

export type App = Extract<QuintEx, { kind: 'app' }>;
export type Lambda = Extract<QuintEx, { kind: 'lambda' }>;

export const bool = (value: boolean): QuintEx => ({ id: 0n, kind: 'bool', value });
export const int = (value: number): QuintEx => ({ id: 0n, kind: 'int', value: BigInt(value) });
export const named = (name: string): QuintEx => ({ id: 0n, kind: 'name', name });
export const app = (opcode: string, ...args: QuintEx[]): QuintEx => ({ id: 0n, kind: 'app', opcode, args });
export const TRUE = bool(true);

export function isApp(node: QuintEx, ...opcodes: string[]): node is App {
  return node.kind === 'app' && opcodes.includes(node.opcode);
}

export function lambda(names: string[], expr: QuintEx): Lambda {
  return { id: 0n, kind: 'lambda', qualifier: 'def', params: names.map((name) => ({ id: 0n, name })), expr };
}

export function definition(qualifier: QuintOpDef['qualifier'], name: string, expr: QuintEx): QuintOpDef {
  return { id: 0n, kind: 'def', qualifier, name, expr };
}

/** These three give TRUE itself where nothing is left to say. */
export function allOf(...parts: QuintEx[]): QuintEx {
  const left = parts.filter((part) => part !== TRUE);
  return left.length > 1 ? app('and', ...left) : (left[0] ?? TRUE);
}

export function provided(guard: QuintEx, claim: QuintEx): QuintEx {
  return claim === TRUE || guard === TRUE ? claim : app('implies', guard, claim);
}

export function forAll(set: QuintEx, claim: Lambda): QuintEx {
  return claim.expr === TRUE ? TRUE : app('forall', set, claim);
}

/** The name or operator that it uses. */
export function headOf(expr: QuintEx): string {
  return expr.kind === 'app' ? expr.opcode : expr.kind === 'name' ? expr.name : '';
}

/** A deep copy in which every id is new. */
export function renumbered<T>(tree: T, nextId: (old: bigint) => bigint): T {
  if (Array.isArray(tree)) return tree.map((each: unknown) => renumbered(each, nextId)) as T;
  if (typeof tree !== 'object' || tree === null) return tree;
  const copy = ([key, value]: [string, unknown]): [string, unknown] => [
    key,
    key === 'id' && typeof value === 'bigint' ? nextId(value) : renumbered(value, nextId),
  ];
  return Object.fromEntries(Object.entries(tree).map(copy)) as T;
}
