/** Builds HTML in which every string is text. Only a template written in our own source can hold a tag. */
import { printable } from '../text.js';

/** The private field keeps an object parsed from JSON from passing for one. */
class Markup {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  toString(): string {
    return this.#source;
  }
}

export type { Markup };

/** False, null and undefined leave nothing, so that a part can be conditional. */
export type Content = Markup | string | number | false | null | undefined | Content[];

/** Not named `html`, because Prettier would reflow the templates, and white space shows in some elements. */
export function markup(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(template.reduce((source, literal, index) => source + sourceOf(contents[index - 1]) + literal));
}

/** Keeps the text's line breaks, which would otherwise be shown as `\n`. */
export function multiline(text: string): Markup {
  return markup`${text.split(/\r?\n/).map((line, index) => [index > 0 && markup`<br>`, line])}`;
}

function sourceOf(content: Content): string {
  if (content === false || content === null || content === undefined) return '';
  if (content instanceof Markup) return content.toString();
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
