import type { Directive } from '../../kit/header.js';
import { JsonDocument } from '../../kit/json-document.js';
import { ladderOf } from '../../kit/ladder.js';
import { withNoComments, type SourceFile } from '../../kit/source.js';
import type { Language } from '../../language.js';
import { template } from './template.js';

/** JSON has no comments, so expectations are keys. */
function directives(file: SourceFile): Directive[] {
  if (!/expect|\\u/.test(file.text)) return [];
  const json = new JsonDocument(file);
  const members = json.members(json.root);
  return (['EXPECT', 'EXPECT-STATES'] as const).flatMap((name) => {
    const node = members.get(name.toLowerCase().replace('-', '_'));
    return node && node.type !== 'null' ? [{ name, value: String(node.value), line: json.locate(node).line }] : [];
  });
}

export const language: Language = {
  code: { '.json': withNoComments },
  header: directives,
  outline: () => ({ role: 'spec', imports: [] }),
  template,
  async actions({ spec }) {
    const { transitions } = (await import('./parse.js')).parseWithAnyIntegers(spec);
    return [...new Set(transitions.map(({ label }) => label))];
  },
  ladders: [ladderOf('--max-states', undefined, [1e3, 1e4, 1e5, 3e5, 1e6, 3e6, 1e7])],
};
