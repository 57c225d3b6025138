/** A state graph for Graphviz. */
import { printable } from '../text.js';
import type { Labels } from './labels.js';

const STYLE = [
  'graph [fontname="sans-serif", labelloc=t, labeljust=l]',
  'node [shape=box, style=rounded, fontname="monospace", fontsize=11]',
  'edge [fontname="monospace", fontsize=10, color="#5c6573"]',
];

/** With no labels, there is only the caption. */
export function renderDot(caption: string[], labels?: Labels): string {
  const { boxes = [], initial = [], arrows = [] } = labels ?? {};
  const statements = [
    ...STYLE,
    `label=${labelOf(caption)}`,
    ...boxes.map((lines, state) => `${state} [xlabel=${state}, label=${labelOf(lines)}]`),
    ...initial.flatMap((state) => [`start${state} [shape=point]`, `start${state} -> ${state}`]),
    ...arrows.map(({ from, to, lines }) => `${from} -> ${to} [label=${labelOf(lines)}]`),
  ];
  return `digraph states {\n${statements.map((statement) => `  ${statement};\n`).join('')}}\n`;
}

/** Graphviz reads entities in a label, and escapes such as `\N`. `\l` ends a line that is set to the left. */
function labelOf(lines: string[]): string {
  return `"${lines.map((line) => `${printable(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}\\l`).join('')}"`;
}
