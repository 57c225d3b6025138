/** A state graph as SVG. Dagre lays it out here, so that the page needs no script to show it. */
import * as dagre from '@dagrejs/dagre';
import { markup, type Markup } from '../html/markup.js';
import { UNEXPLORED } from './caveats.js';
import { endsOf, type Arrow } from './drawing.js';
import type { Labels } from './labels.js';

/** In pixels, for the style sheet's monospaced font. */
const TEXT = { width: 7.25, height: 16 };
const PADDING = 10;

interface Point {
  x: number;
  y: number;
}

/** Dagre adds the middle. */
interface Box extends Point {
  width: number;
  height: number;
}

/** Dagre's own declarations do not resolve as an ES module's. */
interface Layout {
  setGraph(options: object): Layout;
  setNode(name: string, size: object): void;
  setEdge(ends: Ends, label: object): void;
  node(name: string): Box;
  edge(ends: Ends): Box & { points: Point[] };
  graph(): Box;
}

type Ends = Record<'v' | 'w' | 'name', string>;

const { Graph, layout } = dagre as { Graph: new (options: object) => Layout; layout: (graph: Layout) => void };

export function pictureOf({ boxes, initial, arrows }: Labels): Markup {
  const graph = new Graph({ multigraph: true }).setGraph({
    nodesep: 28,
    edgesep: 18,
    ranksep: 44,
    marginx: 24,
    marginy: 24,
  });
  // A step that leaves the state as it is goes inside its box, since a loop on every box would bury the rest.
  const states = boxes.map((lines, state) => {
    const stays = arrows.find(({ from, to }) => from === state && to === state)?.lines ?? [];
    const loops = stays.map((line) => `${line.startsWith(' ') ? ' ' : '↺'} ${line}`);
    graph.setNode(String(state), sizeOf([...lines, ...loops], PADDING));
    return { lines, loops };
  });
  const moves = arrows.filter(({ from, to }) => from !== to);
  for (const arrow of moves) graph.setEdge(downwards(arrow), { ...sizeOf(arrow.lines, 2), labelpos: 'c' });
  layout(graph);

  const drawnArrows = moves.map((arrow) => {
    const { points, ...box } = graph.edge(downwards(arrow));
    if (arrow.from > arrow.to) points.reverse();
    return markup`<g id="arrow-${endsOf(arrow)}" class="arrow"><path d="${curveThrough(points)}"/>${boxed(box, 2, arrow.lines)}</g>\n`;
  });
  const drawnStates = states.map(({ lines, loops }, state) => {
    const box = graph.node(String(state));
    const [left, top] = cornerOf(box);
    const isInitial = initial.includes(state);
    const name = markup`<text class="name" x="${left + 2}" y="${top - 4}">${state}${isInitial && ' initial'}</text>`;
    const numeral = markup`<text class="numeral" x="${Math.round(box.x)}" y="${Math.round(box.y)}">${state}</text>`;
    const kind = [isInitial && ' initial', lines.at(-1) === UNEXPLORED && ' frontier'];
    return markup`<g id="state-${state}" class="state${kind}" data-state="${state}">${boxed(box, PADDING, lines, loops)}${name}${numeral}</g>\n`;
  });
  const { width, height } = graph.graph();
  const [wide, high] = [Math.ceil(width), Math.ceil(height)];
  const heads = ['head', 'lit-head'].map(
    (id) =>
      markup`<marker id="${id}" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1L10 5L0 9z"/></marker>`,
  );
  return markup`<svg width="${wide}" height="${high}" viewBox="0 0 ${wide} ${high}" role="img" aria-label="The state graph"><defs>${heads}</defs>
${drawnArrows}${drawnStates}</svg>`;
}

/** States are numbered from the initial ones outwards, so this puts each about as low as it is far from them. */
function downwards(arrow: Arrow): Ends {
  const { from, to } = arrow;
  return { v: String(Math.min(from, to)), w: String(Math.max(from, to)), name: endsOf(arrow) };
}

function sizeOf(lines: string[], padding: number): Pick<Box, 'width' | 'height'> {
  // From U+2E80 on, most characters take two columns.
  const columns = lines.map((line) => line.replace(/[\u2E80-\u{10FFFF}]/gu, '..').length);
  return {
    width: Math.ceil(Math.max(1, ...columns) * TEXT.width) + 2 * padding,
    height: Math.max(1, lines.length) * TEXT.height + padding,
  };
}

function cornerOf({ x, y, width, height }: Box): [left: number, top: number] {
  return [Math.round(x - width / 2), Math.round(y - height / 2)];
}

function boxed(box: Box, padding: number, lines: string[], loops: string[] = []): Markup {
  const [left, top] = cornerOf(box);
  const texts = [...lines, ...loops].map(
    (line, row) =>
      markup`<text${(row >= lines.length || line === UNEXPLORED) && markup` class="aside"`} x="${left + padding}" y="${top + padding / 2 + (row + 0.75) * TEXT.height}">${line}</text>`,
  );
  return markup`<rect x="${left}" y="${top}" width="${box.width}" height="${box.height}" rx="6"/>${texts}`;
}

/** Each inner point is a corner to round off. */
function curveThrough(points: Point[]): string {
  const at = ({ x, y }: Point): string => `${Math.round(x)} ${Math.round(y)}`;
  return points
    .map((point, index) => {
      const next = points[index + 1];
      if (index === 0 || !next) return `${index === 0 ? 'M' : 'L'}${at(point)}`;
      return `Q${at(point)} ${at({ x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 })}`;
    })
    .join('');
}
