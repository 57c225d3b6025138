import { mermaidText } from '../mermaid.js';
import type { Labels } from './labels.js';

/** With no labels, there is only the caption. */
export function renderMermaid(caption: string[], labels?: Labels): string {
  const { boxes = [], initial = [], arrows = [] } = labels ?? {};
  const statements = [
    `Caption : ${labelOf(caption)}`,
    // The caption may speak of a state by its number.
    ...boxes.map((lines, state) => `S${state} : ${labelOf([`State ${state}`, ...lines])}`),
    ...initial.map((state) => `[*] --> S${state}`),
    ...arrows.map(({ from, to, lines }) => `S${from} --> S${to} : ${labelOf(lines)}`),
    'classDef caption fill:none,stroke:none',
    'class Caption caption',
  ];
  return `${['stateDiagram-v2', ...statements].join('\n    ')}\n`;
}

function labelOf(lines: string[]): string {
  return lines.map(mermaidText).join('<br>');
}
