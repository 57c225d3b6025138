/** A state graph as a page to step through: the picture, and beside it the state, its steps and the way there. */
import type { GraphResult } from '../../conform/types.js';
import { markup, multiline, type Content, type Markup } from '../html/markup.js';
import { bundled, pageOf } from '../html/page.js';
import { warningNotes } from '../html/parts.js';
import { STYLE } from '../html/style.js';
import { throughout } from '../html/trace.js';
import { changesBetween, changeText, dialectOf } from '../story/changes.js';
import { markedCall, mergeNotes, scopeOf, titleOf } from './caveats.js';
import type { GraphData, WalkStep } from './data.js';
import { drawingOf, type Drawing } from './drawing.js';
import { labelsOf, type Labels } from './labels.js';
import { pictureOf } from './picture.js';
import { GRAPH_STYLE } from './style.js';

const WALKER = markup`<aside class="walker">
<div class="walker-head"><h2 id="here" aria-live="polite"></h2><div class="controls"><button id="back">Back</button><button id="restart">Restart</button></div></div>
<ul id="facts" tabindex="0" aria-labelledby="here"></ul>
<div class="walker-head"><h3>Steps from here</h3><span class="quiet keys"><kbd>1</kbd>–<kbd>9</kbd> take one, <kbd>⌫</kbd> goes back</span></div><ol id="steps"></ol>
<h3>The way here <span id="unsure"></span></h3><ol id="way"></ol>
</aside>`;

const ZOOM = markup`<div class="controls zoom"><button id="zoom-out" aria-label="Zoom out" title="Zoom out (-)">−</button><button id="actual" title="Actual size (0)">100%</button><button id="zoom-in" aria-label="Zoom in" title="Zoom in (+)">+</button><button id="fit" title="The whole graph (f)">Fit</button>
<span class="quiet keys">Drag to move, and <kbd>Ctrl</kbd> with the wheel to zoom</span></div>`;

export interface Extent {
  isDrawn: boolean;
  isWalked: boolean;
}

/** The graph's warnings say what is left out, and why. */
export function renderGraphHtml(graph: GraphResult, { isDrawn, isWalked }: Extent): string {
  const { message, advice, warnings, complete, merged } = graph;
  const drawing = isWalked ? drawingOf(graph) : undefined;
  const labels = drawing && isDrawn ? labelsOf(graph, drawing) : undefined;
  const constant = drawing && throughout(drawing.constant, scopeOf(graph));
  const body: Content = [
    markup`<header class="${complete && !merged ? 'plain' : 'doubt'}"><h1>${titleOf(graph)}</h1><p class="cause">${message}</p>${constant}</header>`,
    merged && markup`<p class="note doubt"><b>Not the whole model</b> ${mergeNotes(graph).join(' ')}</p>`,
    warningNotes(warnings),
    advice && markup`<p class="note"><b>Next</b> ${multiline(advice)}</p>`,
    drawing && markup`<div class="explorer">${labels && figureOf(labels)}${WALKER}</div>`,
  ];
  return pageOf({
    title: `State graph: ${titleOf(graph)}`,
    body,
    style: STYLE + GRAPH_STYLE,
    script: drawing ? bundled('#page/graph') : '',
    data: drawing && walkOf(graph, drawing),
  });
}

function figureOf(labels: Labels): Markup {
  const caption =
    labels.shared.length > 0 &&
    markup`<figcaption class="quiet">The boxes leave out the parts of a value that every state has.</figcaption>`;
  return markup`<figure>${ZOOM}<div class="picture" tabindex="0">${pictureOf(labels)}</div>${caption}</figure>`;
}

function walkOf(
  { spec, states, edges, complete, frontier, merged }: GraphResult,
  { facts, initial }: Drawing,
): GraphData {
  const dialect = { ...dialectOf(spec), hasSetsAsLists: false };
  const steps: WalkStep[][] = states.map(() => []);
  for (const edge of edges) {
    const changes = changesBetween(states[edge.from] ?? {}, states[edge.to] ?? {}, dialect).map(changeText);
    steps[edge.from]?.push({ to: edge.to, call: markedCall(edge), changes, partial: edge.partial });
  }
  return { complete, isMerged: merged !== undefined, initial, frontier, facts, steps };
}
