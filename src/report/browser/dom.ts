/** What the scripts of the pages share. They set only text, so nothing from a spec can become markup. */
import { printable } from '../text.js';

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** What `pageOf` was given as `data`. */
export function pageData(): unknown {
  return JSON.parse(byId('data').textContent);
}

/** `kind` is a tag, with any classes after dots, as in `li.quiet`. */
export function element(kind: string, ...children: (Node | string)[]): HTMLElement {
  const [tag = '', ...classes] = kind.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.map((child) => (typeof child === 'string' ? printable(child) : child)));
  return made;
}

/** Takes more children than a call can take arguments. */
export function fill(id: string, children: (Node | string)[]): void {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  byId(id).replaceChildren(fragment);
}

/** Puts the reader's place in the address, so that a reload keeps it and a link can share it. */
export function keepInAddress(place: string): void {
  try {
    history.replaceState(null, '', `#${place}`);
  } catch {
    // A browser may refuse in a sandboxed frame, or while a key is held down. The page works without it.
  }
}

export type Span = [start: number, end: number];

/** The shortest scroll that brings a span into view. Of one that is too long, it shows the start. */
export function scrollToShow([start, end]: Span, [from, to]: Span): number {
  return Math.min(start - from, Math.max(0, end - to));
}
