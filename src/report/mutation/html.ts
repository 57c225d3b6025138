/** A mutation run as one HTML file that loads nothing else. mutation-testing-elements draws its mutants. */
import type { MutationResult } from '../../mutate/types.js';
import { labelOf } from '../../verdict/label.js';
import { markup, multiline } from '../html/markup.js';
import { bundled, pageOf } from '../html/page.js';
import { banner, warningNotes } from '../html/parts.js';
import { STYLE } from '../html/style.js';
import { cause } from '../result.js';
import { propertiesSection } from './properties.js';
import { strykerReport } from './stryker.js';

const MUTATION_STYLE = `
.properties td { min-width: 7rem; }
.properties td:first-child { width: 1%; min-width: 0; }
.properties code { overflow-wrap: anywhere; }
.properties a { text-decoration: underline; }
.source { margin-top: .5rem; }
.source ol { max-height: min(22rem, 70vh); margin: .35rem 0 0; padding: .5rem 0 .5rem 4.5em; overflow: auto; border-radius: 6px; background: var(--panel); font: 13px/1.6 var(--mono); white-space: pre-wrap; }
.source li { min-height: 1.6em; }
.source ::marker { color: var(--quiet); }
.source li:is(:target, [aria-current]) { outline: 2px solid var(--accent); background: var(--current); }
mutation-test-report-app { display: block; overflow-wrap: normal; }
`;

const VIEWER = markup`<h2>Mutants</h2>
<p class="quiet">Open a file to see each mutant at its line. Below, <i>no coverage</i> counts the undecided mutants, <i>ignored</i> the equivalent and exempt ones, and <i>errors</i> the invalid ones.</p>
<mutation-test-report-app></mutation-test-report-app>`;

export function renderMutationHtml(result: MutationResult, sources: Record<string, string>): string {
  const { verdict, original, warnings, advice } = result;
  const subject = original ? labelOf(original) : 'rsm mutate';
  // The viewer would call the properties tests, and a hollow one "NotCovering". The page lists them itself.
  const report = strykerReport({ ...result, properties: [] }, sources);
  const isDrawn = Object.keys(report.files).length > 0;
  const licence = '/*! mutation-testing-elements, under the Apache License 2.0 */';
  return pageOf({
    title: `${verdict}: ${subject}`,
    body: [
      banner(verdict, subject, markup`<p class="cause">${cause(result)}</p>`),
      warningNotes(warnings),
      propertiesSection(result.properties, sources),
      advice && markup`<p class="note"><b>Next</b> ${multiline(advice)}</p>`,
      isDrawn && VIEWER,
    ],
    style: STYLE + MUTATION_STYLE,
    script: isDrawn ? `${licence}\n${bundled('#mutation-elements')};${bundled('#page/mutation')}` : '',
    data: report,
    selfStyled: true,
  });
}
