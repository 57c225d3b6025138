import type { QuintLibrary } from './library.js';

const mended = new WeakSet<object>();

/** Quint parses the signature of a built-in operator anew for each use of it, which is half of its analysis. */
export function rememberSignatures(quint: QuintLibrary): void {
  remember(quint('./types/parser'), 'parseTypeOrThrow');
  remember(quint('./effects/parser'), 'parseEffectOrThrow');
}

function remember<Name extends string>(parser: Record<Name, (text: string) => unknown>, name: Name): void {
  if (mended.has(parser)) return;
  mended.add(parser);
  const [parse, known] = [parser[name], new Map<string, unknown>()];
  parser[name] = (text) => {
    if (!known.has(text)) known.set(text, parse(text));
    return structuredClone(known.get(text));
  };
}
