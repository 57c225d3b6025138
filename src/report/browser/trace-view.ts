/** Scrolls a trace's row into view, and keeps the buttons where they are while it does. */
import { scrollToShow, type Span } from './dom.js';

const MARGIN = 8;

/** A bar that was moved from its own place, and how far the page had then scrolled. */
let held: { bar: HTMLElement; scrollY: number } | undefined;

export function release(): void {
  held?.bar.style.removeProperty('translate');
  held = undefined;
}

addEventListener('scroll', () => {
  if (held?.scrollY !== scrollY) release();
});

/**
 * Reveals the row that `step` gives. The style sheet keeps the bar at the window's foot while the trace goes on below.
 * Anywhere else a scroll would take it from under the pointer, so it is held there until the reader scrolls.
 */
export function holding(button: HTMLElement, step: () => HTMLElement): void {
  const bar = button.closest('.stepper') as HTMLElement;
  const { top } = button.getBoundingClientRect();
  const putBack = (): void => {
    release();
    bar.style.translate = `0 ${top - button.getBoundingClientRect().top}px`;
    held = { bar, scrollY };
  };
  const row = step();
  row.closest('.part')?.setAttribute('open', '');
  putBack();
  const { top: barTop, bottom: barBottom } = bar.getBoundingClientRect();
  const [start, end] = extentOf(row);
  const isAbove = barTop >= Math.min(end - start + 2 * MARGIN, innerHeight - barBottom);
  bringIntoView(row, isAbove ? [0, Math.min(barTop, innerHeight)] : [barBottom, innerHeight]);
  putBack();
}

export function reveal(row: HTMLElement): void {
  row.closest('.part')?.setAttribute('open', '');
  const bar = row.closest('.trace')?.querySelector<HTMLElement>('.stepper');
  bringIntoView(row, [0, innerHeight - (bar?.offsetHeight ?? 0)]);
}

/** With room for the headings, which stick to the top of the table. */
function extentOf(row: HTMLElement): Span {
  const { top, bottom } = row.getBoundingClientRect();
  return [top - headingsOf(row), bottom];
}

function headingsOf(row: HTMLElement): number {
  return row.closest('table')?.tHead?.offsetHeight ?? 0;
}

/** `from` and `to` bound the part of the window that the bar leaves free. */
function bringIntoView(row: HTMLElement, [from, to]: Span): void {
  const scroller = row.closest('.scroller') as HTMLElement;
  // The browser scrolls to the target of a link by itself.
  scroller.style.scrollPaddingTop = `${headingsOf(row)}px`;
  const frame = scroller.getBoundingClientRect();
  const [top, left] = [frame.top + scroller.clientTop, frame.left + scroller.clientLeft];
  scroller.scrollBy(
    scrollAcross(row, left + scroller.clientWidth),
    scrollToShow(extentOf(row), [top, top + scroller.clientHeight]),
  );
  scrollBy(0, scrollToShow(extentOf(row), [from + MARGIN, to - MARGIN]));
  // Where the table starts above the window, it scrolls in the page's place, so that its headings come back.
  const hidden = from + MARGIN - scroller.getBoundingClientRect().top;
  if (hidden > 0) {
    const before = scroller.scrollTop;
    scroller.scrollTop += hidden;
    scrollBy(0, before - scroller.scrollTop);
  }
}

/** Shows the action and every change if they fit, else the changes, else the first of them. */
function scrollAcross(row: HTMLElement, edge: number): number {
  const view: Span = [row.firstElementChild?.getBoundingClientRect().right ?? 0, edge];
  const boxes = (selector: string): DOMRect[] =>
    [...row.querySelectorAll(selector)].map((cell) => cell.getBoundingClientRect());
  const [lanes, changes] = [boxes('.lane:not(:empty)'), boxes('.changed')];
  const spans = [[...lanes, ...changes], changes, changes.slice(0, 1)].flatMap((cells): Span[] => {
    const [first, last] = [cells[0], cells.at(-1)];
    return first && last ? [[first.left, last.right]] : [];
  });
  const span = spans.find(([start, end]) => end - start <= view[1] - view[0]) ?? spans.at(-1);
  return span ? scrollToShow(span, view) : 0;
}
