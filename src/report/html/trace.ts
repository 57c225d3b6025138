/** A trace as a table of steps by variables. */
import { formatState, type Fields } from '../../../engines/kit/values.js';
import { callParts } from '../story/call.js';
import type { Story, StoryStep } from '../story/index.js';
import { columnOf, foldable } from './column.js';
import { lanesOf } from './lanes.js';
import { markup, type Content, type Markup } from './markup.js';

const ROWS_IN_A_PART = 100;

const STEPPER = markup`<div class="stepper"><div class="readout"></div><div class="controls">
<button data-move="first">First</button><button data-move="back">Back</button><button data-move="next">Next</button><button data-move="last">Last</button><output></output>
<span class="quiet keys"><kbd>j</kbd> <kbd>k</kbd> to step; in the table, also <kbd>↓</kbd> <kbd>↑</kbd> <kbd>Home</kbd> <kbd>End</kbd></span></div></div>`;

export function traceSection(story: Story, id: string): Markup {
  const { title, constant, loop, last, closing, breach } = story;
  const steps = closing ? [...story.steps, closing] : story.steps;
  const end = closing?.number ?? last;
  const idOf = (step: number): string => `${id}-step-${step}`;
  const variables = [...new Set(steps.flatMap(({ values }) => Object.keys(values)))];
  const columns = variables.map((name) => columnOf(name, steps, idOf));
  const lanes = lanesOf(steps);
  const headings = [
    ...(lanes?.headings ?? []),
    ...variables.map((name) => markup`<th scope="col"><div>${name}</div></th>`),
  ];
  const rows = steps.map((step, place) => {
    const { number, skipped } = step;
    const gap = skipped && markup`<tr class="gap"><th>⋮</th><td colspan="${headings.length}">${skipped}</td></tr>`;
    const label = step === closing ? closingLabel(step, !lanes) : stepLabel(step, !lanes);
    const mark = number === end && breach && markup`<div class="breach status bad">${breach}</div>`;
    const cells = [
      markup`<th scope="row"><div class="step">${label}</div>${mark}</th>`,
      lanes?.cells[place],
      columns.map((column) => column[place]),
    ];
    return markup`${gap}<tr id="${idOf(number)}"${loopClass(number, loop, end)}${step === closing && markup` data-closing`}>${cells}</tr>\n`;
  });
  const table = (part: Markup[]): Markup => markup`<div class="scroller"><table aria-label="${title}">
<thead><tr><th>Step</th>${headings}</tr></thead>
<tbody>${part}</tbody></table></div>`;
  // The closing step has led to the loop's first state, so the step after it is the one that leaves that state.
  const loopRow = loop === null ? undefined : steps.findIndex(({ number }) => number >= Math.min(loop + 1, end));
  return markup`<section class="trace"${loopRow !== undefined && markup` data-loop="${loopRow}"`}>
<h3>${title}</h3>
${throughout(constant)}${inParts(story.steps, rows, table)}${loop !== null && loopNote(loop, end, idOf(loop))}${end > 0 && STEPPER}</section>`;
}

export function throughout(constant: Fields, scope = 'throughout'): Content {
  const facts = formatState(constant).map((fact) => markup`<span>${foldable(fact)}</span>`);
  return (
    facts.length > 0 &&
    markup`<div class="throughout"><b>${scope.charAt(0).toUpperCase()}${scope.slice(1)}</b> ${facts}</div>`
  );
}

/** A browser takes many seconds to lay out thousands of rows, so only the first and the last part start open. */
function inParts(steps: StoryStep[], rows: Markup[], render: (part: Markup[]) => Markup): Content {
  if (rows.length <= 2 * ROWS_IN_A_PART) return render(rows);
  // The last part takes the remainder, so that the trace's end is never shown without what led to it.
  const length = Math.floor(rows.length / ROWS_IN_A_PART);
  return Array.from({ length }, (_, index) => {
    const start = index * ROWS_IN_A_PART;
    const end = index === length - 1 ? rows.length : start + ROWS_IN_A_PART;
    const open = (start === 0 || end === rows.length) && markup` open`;
    const { number, skipped } = steps[start] ?? {};
    return markup`<details class="part"${open}><summary>${skipped && `After ${skipped}: `}Steps ${number} to ${(steps[end - 1] ?? steps.at(-1))?.number}</summary>${render(rows.slice(start, end))}</details>`;
  });
}

function stepLabel({ number, state }: StoryStep, withCall: boolean): Markup {
  const [name, rest] = callParts(state);
  const call = withCall && markup`<span>${name}${rest && markup`<small>${rest}</small>`}</span>`;
  return markup`<i>${number}</i>${call}`;
}

function closingLabel({ call }: StoryStep, withCall: boolean): Markup {
  return markup`<i>↺</i>${withCall && markup`<span>${call}</span>`}`;
}

/** The style draws each row's piece of the arrow, so the arrow fits rows of any height without a script. */
function loopClass(step: number, loop: number | null, last: number): Content {
  if (loop === null || step < loop) return false;
  return markup` class="loop${step === loop && ' loop-start'}${step === last && ' loop-end'}"`;
}

function loopNote(loop: number, last: number, target: string): Markup {
  const link = markup`<a href="#${target}">state ${loop}</a>`;
  return loop === last
    ? markup`<p class="loop-note">↺ Stays in ${link} for ever</p>`
    : markup`<p class="loop-note">↺ Back to ${link}, and round again for ever</p>`;
}
