/** One spec's result, as a page of its own or as part of a sweep's. */
import { counted } from '../../../engines/kit/text.js';
import type { BoundResult, PropertyResult, Result, Vacuity } from '../../verdict/result.js';
import { comparedNote, difference } from '../conformance.js';
import { markedLines } from '../marked-line.js';
import { cause, deadActionsNote, secondOpinionClause, standInClause } from '../result.js';
import { extentOfSimulation, firingNotes } from '../simulation.js';
import { storiesOf } from '../story/index.js';
import { duration } from '../text.js';
import { whyParagraph } from '../why.js';
import { labelOf } from '../../verdict/label.js';
import { markup, multiline, type Markup } from './markup.js';
import { auditNote, banner, cachedTag, listSection, warningNotes, type Tone } from './parts.js';
import { traceSection } from './trace.js';

const STATUS_TONES: Record<PropertyResult['status'], Tone> = { holds: 'good', violated: 'bad', unknown: 'doubt' };

export function resultPage(result: Result): Markup {
  return markup`${banner(result.verdict, labelOf(result), resultLead(result))}${resultDetails(result, 'result')}`;
}

export function resultLead(result: Result): Markup {
  const { engine, reason, method, stats, seed } = result;
  const facts = [
    engine && [engine.name, engine.version].filter(Boolean).join(' '),
    reason,
    method !== reason && method,
    stats.distinctStates !== null && counted(stats.distinctStates, 'state'),
    result.simulation && extentOfSimulation(result.simulation),
    seed !== null && `seed ${seed}`,
    duration(stats.durationMs),
  ];
  return markup`<p class="cause">${cause(result)}${secondOpinionClause(result)}${standInClause(result)}</p><p class="quiet">${facts.filter(Boolean).join(' · ')}${cachedTag(result)}</p>`;
}

/** `id` starts the id of each element in it that a link can point at. */
export function resultDetails(result: Result, id: string): Markup {
  const { verdict, properties, bounds, vacuity, warnings, engineOutput, advice, audit } = result;
  const parting = difference(result);
  const why = whyParagraph(result);
  const marked = markedLines(result);
  const lists = [
    listSection('Conformance', comparedNote(result)),
    listSection('Properties', verdict === 'ERROR' ? [] : properties.map(propertyLine)),
    listSection('Actions', firingNotes(result.simulation)),
    listSection('Bounds', bounds.map(boundLine)),
    listSection(
      'Vacuity',
      vacuity ? vacuityLines(vacuity) : verdict === 'PASS' && properties.length > 0 ? ['not measured'] : [],
    ),
  ];
  return markup`${[
    marked.length > 0 &&
      markup`<section><h3>Where</h3><pre tabindex="0">${multiline(marked.join('\n'))}</pre></section>`,
    warningNotes(warnings),
    markup`<div class="lists">${lists}</div>`,
    why.length > 0 && markup`<section><h3>Why</h3><pre tabindex="0">${multiline(why.join('\n'))}</pre></section>`,
    storiesOf(result).map((story, index) => traceSection(story, index === 0 ? id : `${id}-trace-${index}`)),
    parting.length > 0 &&
      markup`<section><h3>Where they part</h3><pre tabindex="0">${multiline(parting.join('\n'))}</pre></section>`,
    engineOutput && markup`<section><h3>Engine output</h3><pre tabindex="0">${multiline(engineOutput)}</pre></section>`,
    advice && markup`<p class="note"><b>Next</b> ${multiline(advice)}</p>`,
    auditNote(audit),
  ]}`;
}

function propertyLine({ name, status }: PropertyResult): Markup {
  return markup`<span class="status ${STATUS_TONES[status]}">${status}</span> <code>${name}</code>`;
}

function boundLine({ name, value, declared, reached }: BoundResult): Markup {
  return markup`<code>${name} ${value}</code> <span class="quiet">${declared ? 'declared' : 'default'}, ${reached ? 'reached' : 'not reached'}</span>`;
}

function vacuityLines(vacuity: Vacuity): string[] {
  const { singleState, constantProperties, unreachedWitnesses } = vacuity;
  const names = (list: string[] | null): string => (list ? list.join(', ') || 'none' : 'not measured');
  return [
    deadActionsNote(vacuity),
    `Only one state: ${singleState === null ? 'not measured' : singleState ? 'yes' : 'no'}`,
    `Properties that depend on no variable: ${names(constantProperties)}`,
    `Witnesses never reached: ${names(unreachedWitnesses)}`,
  ];
}
