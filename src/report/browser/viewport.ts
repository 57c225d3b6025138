/** The window on a graph's picture: it zooms, pans, and keeps the walk's state in view. */
import { byId, scrollToShow, type Span } from './dom.js';

const STEP = 1.25;
const LARGEST = 3;
/** Below this scale a label cannot be read, so a box shows its number instead. */
const LEGIBLE = 0.6;
/** The page opens on the whole picture if that is at least this large. */
const COMFORTABLE = 0.85;
/** Both are in pixels. A press that moves less is a click. */
const DRAG = 5;
const MARGIN = 24;

const KEYS: Partial<Record<string, string>> = {
  '+': 'zoom-in',
  '=': 'zoom-in',
  '-': 'zoom-out',
  0: 'actual',
  f: 'fit',
};

type Point = [x: number, y: number];

export class Viewport {
  private readonly svg: SVGSVGElement;
  private scale = 1;
  /** The walk's state, and then those that are one step on. */
  private followed: Element[] = [];

  constructor(private readonly frame: HTMLElement) {
    this.svg = frame.querySelector('svg') as SVGSVGElement;
    const scales: Record<string, () => number> = {
      'zoom-in': () => this.scale * STEP,
      'zoom-out': () => this.scale / STEP,
      actual: () => 1,
      fit: () => this.fitting,
    };
    for (const [id, scale] of Object.entries(scales)) byId(id).onclick = () => this.zoom(scale());
    // A pinch on a touchpad comes as this too.
    frame.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    frame.onpointerdown = (event) => this.drag(event);
    if (this.fitting >= COMFORTABLE) this.zoom(this.fitting);
  }

  press(key: string): void {
    const id = KEYS[key];
    if (id) byId(id).click();
  }

  /** Shows all of these if they fit, and else the first in the middle. */
  follow(states: Element[]): void {
    this.followed = states;
    const [first] = states;
    if (!first) return;
    const boxes = states.map((state) => state.getBoundingClientRect());
    const view = this.view;
    const along = (start: 'left' | 'top', end: 'right' | 'bottom'): number => {
      const room: Span = [view[start] + MARGIN, view[end] - MARGIN];
      const all: Span = [Math.min(...boxes.map((box) => box[start])), Math.max(...boxes.map((box) => box[end]))];
      if (all[1] - all[0] <= room[1] - room[0]) return scrollToShow(all, room);
      const own = boxes[0] as DOMRect;
      return Math.min(own[start] - view[start], (own[start] + own[end] - view[start] - view[end]) / 2);
    };
    this.frame.scrollBy(along('left', 'right'), along('top', 'bottom'));
    // The picture's end may lie below the window's.
    const lowest = Math.min(first.getBoundingClientRect().bottom, this.frame.getBoundingClientRect().bottom);
    if (lowest > innerHeight) scrollBy(0, lowest - innerHeight);
  }

  /** The part of the frame that is in the window, without its scroll bars. */
  private get view(): DOMRect {
    const { frame } = this;
    const { left, top } = frame.getBoundingClientRect();
    const [from, to] = [Math.max(top, 0), Math.min(top + frame.clientHeight, innerHeight)];
    return new DOMRect(left, from, frame.clientWidth, Math.max(0, to - from));
  }

  private get fitting(): number {
    const { width, height } = this.svg.viewBox.baseVal;
    return Math.min(1, (this.frame.offsetWidth - 4) / width, (this.frame.offsetHeight - 4) / height);
  }

  /** What is at `fixed` stays there. By default that is the walk's state, or the middle if that is out of view. */
  private zoom(wanted: number, fixed = this.pivot): void {
    const { svg } = this;
    const before = svg.getBoundingClientRect();
    this.scale = Math.min(LARGEST, Math.max(Math.min(this.fitting, LEGIBLE), wanted));
    svg.style.width = `${svg.viewBox.baseVal.width * this.scale}px`;
    svg.style.height = `${svg.viewBox.baseVal.height * this.scale}px`;
    svg.style.setProperty('--scale', String(this.scale));
    svg.classList.toggle('far', this.scale < LEGIBLE);
    byId('actual').textContent = `${Math.round(100 * this.scale)}%`;
    const after = svg.getBoundingClientRect();
    const [x, y] = fixed;
    const growth = after.width / before.width;
    this.frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
  }

  private get pivot(): Point {
    const { view } = this;
    const [x, y] = middleOf(this.followed[0]?.getBoundingClientRect() ?? view);
    return x >= view.left && x <= view.right && y >= view.top && y <= view.bottom ? [x, y] : middleOf(view);
  }

  private wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const turn = Math.max(-1, Math.min(1, -event.deltaY / 25));
    this.zoom(this.scale * STEP ** turn, [event.clientX, event.clientY]);
  }

  /** A finger scrolls the frame by itself. */
  private drag({ pointerType, button, pointerId, clientX, clientY, target }: PointerEvent): void {
    const { frame } = this;
    const isOnScrollBar = target === frame && (clientX > this.view.right || clientY > this.view.bottom);
    if (pointerType !== 'mouse' || button !== 0 || isOnScrollBar) return;
    const { scrollLeft, scrollTop } = frame;
    frame.onpointermove = (now) => {
      const [across, down] = [now.clientX - clientX, now.clientY - clientY];
      if (now.buttons === 0) frame.onpointermove = null;
      else if (frame.hasPointerCapture(pointerId) || Math.hypot(across, down) >= DRAG) {
        // The click that ends the drag then goes to the frame, and to no state.
        frame.setPointerCapture(pointerId);
        frame.scrollTo(scrollLeft - across, scrollTop - down);
      }
    };
  }
}

function middleOf({ x, y, width, height }: DOMRect): Point {
  return [x + width / 2, y + height / 2];
}
