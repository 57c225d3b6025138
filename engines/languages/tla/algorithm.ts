/** Whether a module's PlusCal algorithm has been translated. */
import { tokenise } from './lexer.js';
import type { ModuleOutline } from './outline.js';
import { skim } from './skim.js';
import type { Span } from './syntax.js';

/** The lines between a translation's markers, if they hold any code. */
export function bodyOf(translation: Span | undefined): Span | undefined {
  if (!translation) return undefined;
  const [first, last] = [translation.text.indexOf('\n') + 1, translation.text.lastIndexOf('\n')];
  const text = translation.text.slice(first, last);
  if (first === 0 || tokenise(text).next().done) return undefined;
  return { start: translation.start + first, end: translation.start + last, text };
}

export function isTranslated({ pluscal }: ModuleOutline): boolean {
  return bodyOf(pluscal?.translation) !== undefined;
}

/** A module may be written by hand after an algorithm, which is then not translated. */
export function awaitsTranslation(outline: ModuleOutline): boolean {
  const { pluscal, definitions } = outline;
  return Boolean(pluscal) && !isTranslated(outline) && !definitions.some(({ name }) => /^(Init|Next)$/.test(name));
}

/** With all that a new translation may import, name and mention. One may also replace the translation in the file. */
export function withAlgorithm(outline: ModuleOutline): ModuleOutline {
  if (!awaitsTranslation(outline) && !isTranslated(outline)) return outline;
  const { imports, strings, mentions } = skim(`---- MODULE Algorithm ----\n${outline.pluscal?.source.text ?? ''}`);
  return {
    ...outline,
    imports: [...outline.imports, ...imports],
    strings: [...outline.strings, ...strings],
    mentions: new Set([...outline.mentions, ...mentions]),
  };
}
