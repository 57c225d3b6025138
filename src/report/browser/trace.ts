/** The script of a result's or a sweep's page: stepping through traces, and opening what a link points at. */
import { element, keepInAddress } from './dom.js';
import { holding, release, reveal } from './trace-view.js';

type Move = 'first' | 'back' | 'next' | 'last';

const MOVES: Partial<Record<string, Move>> = {
  j: 'next',
  k: 'back',
  ArrowDown: 'next',
  ArrowUp: 'back',
  Home: 'first',
  End: 'last',
};
/** In pixels. With less of it in the window, a trace shows only its title or its buttons. */
const SLIVER = 80;

const rowsOf = (trace: Element): HTMLElement[] => [...trace.querySelectorAll<HTMLElement>('tr[id]')];
/** The row of the step that closes a loop comes after it. */
const lastStateIn = (rows: HTMLElement[]): number => rows.findLastIndex((row) => !row.hasAttribute('data-closing'));
const numberOf = (row: Element | undefined): string => row?.querySelector('.step i')?.textContent ?? '';

function select(row: HTMLElement): void {
  const trace = row.closest('.trace') as HTMLElement;
  const rows = rowsOf(trace);
  const previous = trace.querySelector<HTMLElement>('[aria-current]') ?? rows[0] ?? row;
  previous.removeAttribute('aria-current');
  row.setAttribute('aria-current', 'step');
  row.tabIndex = 0;
  if (previous !== row) previous.tabIndex = -1;
  trace.querySelector('output')?.replaceChildren(`${numberOf(row)} / ${numberOf(rows[lastStateIn(rows)])}`);
  trace.querySelector('.readout')?.replaceChildren(...readoutOf(row));
  keepInAddress(row.id);
}

/** The step's action and all its changes, which a wide table cannot show at once. */
function readoutOf(row: HTMLElement): HTMLElement[] {
  const call = row.querySelector('.step > span, .lane > div')?.cloneNode(true) ?? '';
  const changes = [...row.querySelectorAll<HTMLElement>('.changed')].flatMap((cell) =>
    [...cell.querySelectorAll(':scope > div:not(.whole)')].map((change) => {
      const separator = change.querySelector('b') ? '' : ': ';
      return element('span', `${cell.dataset.variable ?? ''}${separator}`, ...change.cloneNode(true).childNodes);
    }),
  );
  const breach = [...row.querySelectorAll('.breach')].map((mark) => mark.cloneNode(true) as HTMLElement);
  return [element('strong', call), ...changes, ...breach];
}

function move(trace: HTMLElement, where: Move): HTMLElement {
  const rows = rowsOf(trace);
  const last = rows.length - 1;
  const step = rows.findIndex((row) => row.hasAttribute('aria-current'));
  const next = step < last ? step + 1 : Number(trace.dataset.loop ?? last);
  const row = rows[{ first: 0, back: Math.max(step - 1, 0), next, last: lastStateIn(rows) }[where]] as HTMLElement;
  select(row);
  return row;
}

function heightInView(part: Element): number {
  const { top, bottom } = part.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

/** The trace that the reader is looking at. That of a spec which has scrolled away is never taken. */
function traceInView(focus: Element): HTMLElement | undefined {
  const traces = [...document.querySelectorAll<HTMLElement>('main > .trace, [open] > .trace')];
  const seen = traces.filter((trace) => heightInView(trace) >= SLIVER);
  const near = traces.filter(({ parentElement }) => heightInView(parentElement as Element) >= SLIVER);
  return (
    seen.find((trace) => trace.contains(focus)) ??
    near.find((trace) => trace.closest('.spec')?.id === location.hash.slice(1)) ??
    seen.sort((a, b) => heightInView(b) - heightInView(a))[0] ??
    near.find((trace) => trace.getBoundingClientRect().top > 0) ??
    traces.findLast((trace) => trace.matches('main > *'))
  );
}

function followLink(hash: string): void {
  const target = document.getElementById(hash.slice(1));
  target?.closest('.spec')?.setAttribute('open', '');
  if (target?.matches('tr')) {
    select(target);
    reveal(target);
  }
}

addEventListener('keydown', (event) => {
  const where = MOVES[event.key];
  if (!where || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
  const focus = event.target as Element;
  const trace = traceInView(focus);
  // Outside a trace, the arrows, Home and End go on scrolling the page.
  if (!trace || (event.key.length > 1 && !trace.contains(focus))) return;
  event.preventDefault();
  release();
  const row = move(trace, where);
  reveal(row);
  row.focus({ preventScroll: true });
});

addEventListener('click', (event) => {
  const target = event.target as Element;
  const link = target.closest('a');
  const button = target.closest<HTMLElement>('[data-move]');
  const row = target.closest<HTMLElement>('.trace tr[id]');
  if (link) followLink(link.hash);
  else if (button) holding(button, () => move(button.closest('.trace') as HTMLElement, button.dataset.move as Move));
  else if (row) {
    select(row);
    if (!target.closest('summary')) row.focus({ preventScroll: true });
  }
});

const widths = new ResizeObserver((entries) => {
  for (const trace of new Set(entries.map(({ target }) => target.closest('.trace') as Element))) {
    const scrollers = [...trace.querySelectorAll(':is(.trace, [open]) > .scroller')];
    const isWide = scrollers.some(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
    trace.classList.toggle('wide', isWide);
  }
});
for (const trace of document.querySelectorAll('.trace')) {
  trace.querySelector('tbody tr')?.setAttribute('tabindex', '0');
  for (const scroller of trace.querySelectorAll('.scroller')) widths.observe(scroller);
}
addEventListener('hashchange', () => followLink(location.hash));
followLink(location.hash);
