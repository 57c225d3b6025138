/** The files that `rsm graph --report` asks for. One that cannot hold the graph says so in its place. */
import { clipped } from '../../../engines/kit/text.js';
import { formatState } from '../../../engines/kit/values.js';
import type { GraphResult } from '../../conform/types.js';
import type { Result } from '../../verdict/result.js';
import { renderHtml } from '../html/index.js';
import { asJson, openReports, partsOfRequest } from '../publish.js';
import { cause } from '../result.js';
import { fewLines } from '../text.js';
import { wrapped } from './abridge.js';
import { mergeNotes, scopeOf, titleOf } from './caveats.js';
import { renderDot } from './dot.js';
import { drawingOf, fits, tooLarge, type Limits } from './drawing.js';
import { renderGraphHtml } from './html.js';
import { labelsOf } from './labels.js';
import { renderMermaid } from './mermaid.js';

type Found = GraphResult | Result;

/** Past these, a layout takes minutes, or Mermaid refuses it. */
const MOST = {
  dot: { states: 500, arrows: 2000 },
  mermaid: { states: 100, arrows: 400 },
  html: { states: 150, arrows: 400 },
} satisfies Record<string, Limits>;
const MOST_WALKED: Limits = { states: 10_000, arrows: 60_000 };
const LONGEST_MERMAID = 50_000;
const CAPTION_WIDTH = 120;

const DIAGRAMS = { dot: renderDot, mermaid: renderMermaid };

const FORMATS = new Map<string, (found: Found) => string>([
  ['dot', (found) => diagram('dot', found)],
  ['mermaid', (found) => diagram('mermaid', found)],
  ['html', page],
  ['json', asJson],
]);

export function openGraphReports(requests: string[], inputs: string[]): (found: Found) => void {
  return openReports(requests, inputs, FORMATS);
}

/** Adds a warning for each picture that is asked for and cannot be drawn. */
export function withSizeWarnings(found: Found, requests: string[]): Found {
  if ('verdict' in found) return found;
  const asked = new Set(requests.map((request) => partsOfRequest(request).format));
  const warnings = (['dot', 'mermaid', 'html'] as const).flatMap((format) => {
    const excuse = asked.has(format) && excuseOf(format, found);
    return excuse ? excuse.join('. ') : [];
  });
  return { ...found, warnings: [...found.warnings, ...warnings] };
}

function excuseOf(format: keyof typeof MOST, graph: GraphResult): string[] | undefined {
  const isDrawn = fits(graph, MOST[format]) && (format !== 'mermaid' || whole(format, graph).length <= LONGEST_MERMAID);
  if (isDrawn) return undefined;
  const orWalk = format === 'html' && !fits(graph, MOST_WALKED) ? ' or step through' : '';
  return tooLarge(graph, `to draw${orWalk} as ${format}`, MOST[format]);
}

function diagram(format: keyof typeof DIAGRAMS, found: Found): string {
  if ('verdict' in found) return DIAGRAMS[format](caption([`${found.verdict}: ${cause(found)}`]));
  const excuse = excuseOf(format, found);
  return excuse ? DIAGRAMS[format](caption([titleOf(found), ...excuse])) : whole(format, found);
}

function whole(format: keyof typeof DIAGRAMS, graph: GraphResult): string {
  const drawing = drawingOf(graph);
  const labels = labelsOf(graph, drawing);
  const constant = [...formatState(drawing.constant), ...labels.shared].map((fact) => `${scopeOf(graph)}: ${fact}`);
  const sentences = [graph.message, titleOf(graph), ...mergeNotes(graph), ...fewLines(constant, 8, 200)];
  return DIAGRAMS[format](caption(sentences), labels);
}

function caption(sentences: string[]): string[] {
  return sentences.flatMap((sentence) => wrapped(clipped(sentence, 10 * CAPTION_WIDTH), CAPTION_WIDTH));
}

function page(found: Found): string {
  if ('verdict' in found) return renderHtml(found);
  return renderGraphHtml(found, { isDrawn: fits(found, MOST.html), isWalked: fits(found, MOST_WALKED) });
}
