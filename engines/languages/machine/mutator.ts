import { dirname, join } from 'node:path';
import { withEdits } from '../../kit/edits.js';
import { JsonDocument } from '../../kit/json-document.js';
import { EXEMPTION_MARK, type Mutator } from '../../mutation.js';
import { mutationsOf, removed } from './mutations.js';
import { parseWithAnyIntegers } from './parse.js';

/** Strings are matched only to be passed over. */
function withoutDanglingCommas(text: string): string {
  return text.replace(/("(?:[^"\\]|\\.)*")|,[ \t]*(?=\s*[\]}])/g, (comma, string?: string) => string ?? comma.slice(1));
}

export const mutator: Mutator = {
  mutations: ({ spec }) => Promise.resolve(mutationsOf(spec)),

  /** A transition's `$comment` speaks for that transition, and the file's own for the initial state. */
  exemptions(file) {
    const json = new JsonDocument(file);
    const top = json.members(json.root);
    return [json.root, ...(top.get('transitions')?.children ?? [])].flatMap((node) => {
      const comment = json.members(node).get('$comment');
      const text = comment?.type === 'string' ? json.text(comment) : '';
      if (!comment || !text.startsWith(EXEMPTION_MARK)) return [];
      const { offset, length } = node === json.root ? (top.get('initial') ?? node) : node;
      return { start: offset, end: offset + length, offset: comment.offset, remark: text.slice(EXEMPTION_MARK.length) };
    });
  },

  definitions({ spec }) {
    // The check has passed, perhaps with a larger bound than the file's.
    const { invariants, goal } = parseWithAnyIntegers(spec);
    return (property) => [...invariants, goal].find((condition) => condition?.name === property)?.locate();
  },

  finish: withoutDanglingCommas,

  twin(_task, mutated, stem, expect) {
    const json = new JsonDocument(mutated);
    const top = json.members(json.root);
    const outdated = ['expect', 'expect_states'].flatMap((key) => top.get(key) ?? []);
    const text = withEdits(
      mutated.text,
      outdated.map((node) => removed(node, mutated.text)),
    ).replace(/\{(\s*)/, (opening, gap: string) => `${opening}"expect": ${JSON.stringify(expect)},${gap}`);
    return { [join(dirname(mutated.path), `${stem}.sm.json`)]: withoutDanglingCommas(text).replace(/^[ \t]+\n/gm, '') };
  },
};
