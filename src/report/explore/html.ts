/** A walk as one page. It carries the model and the interpreter, and works out each state's steps when it comes to it. */
import type { Session } from '../../explore/session.js';
import type { Result } from '../../verdict/result.js';
import { renderHtml } from '../html/index.js';
import { markup } from '../html/markup.js';
import { bundled, pageOf } from '../html/page.js';
import { warningNotes } from '../html/parts.js';
import { STYLE } from '../html/style.js';
import { renderItf } from '../formats/itf.js';
import { asJson, openReports } from '../publish.js';
import type { PageData } from './data.js';
import { EXPLORE_STYLE } from './style.js';

/** A Result says why there was no walk. */
type Outcome = Session | Result;

const WALKER = markup`<div class="bar">
<form id="ask"><button type="button" id="back">Back</button><button type="button" id="restart">Restart</button><button type="button" id="save">Save as ITF</button>
<input id="command" aria-label="Command" placeholder="A command, or help" autocomplete="off" autocapitalize="off" spellcheck="false"></form>
<pre id="answer" role="status" tabindex="0"></pre>
</div>
<div class="walk">
<section class="state" tabindex="0" aria-labelledby="here"><h2 id="here"></h2><ul id="violated"></ul><ul id="facts"></ul></section>
<section class="steps"><h2>Steps</h2><ol id="steps"></ol><ul id="remarks" class="quiet"></ul><p id="disabled"></p></section>
<section><h2>The walk</h2><ol id="way"></ol></section>
</div>
<noscript><p class="note">This page needs JavaScript to work out the steps.</p></noscript>`;

const FORMATS = new Map<string, (outcome: Outcome) => string>([
  ['html', (outcome) => ('verdict' in outcome ? renderHtml(outcome) : renderExploreHtml(outcome))],
  ['itf', (outcome) => ('verdict' in outcome ? renderItf(outcome) : asJson(outcome.itf))],
  ['json', (outcome) => asJson('verdict' in outcome ? outcome : outcome.result)],
]);

export function openExploreReports(requests: string[], inputs: string[]): (outcome: Outcome) => void {
  return openReports(requests, inputs, FORMATS);
}

export function renderExploreHtml({ spec, label, explorer: { walk }, compiled, warnings }: Session): string {
  // An expression is only evaluated, so its program needs no copy of the spec's text.
  const expressions = [...compiled].map(([text, program]): PageData['expressions'][number] => [
    text,
    { ...program, locations: [], spans: [], sources: [] },
  ]);
  const data: PageData = { spec, program: walk.program, route: walk.route, expressions };
  return pageOf({
    title: `Explore ${label}`,
    body: [markup`<h1>${label}</h1>`, warningNotes(warnings), WALKER],
    style: STYLE + EXPLORE_STYLE,
    script: bundled('#page/explore'),
    data,
  });
}
