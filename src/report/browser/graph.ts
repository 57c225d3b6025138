/** The script of a graph's page: a walk through its states. */
import type { GraphData, WalkStep } from '../graph/data.js';
import { byId, element, fill, keepInAddress, pageData } from './dom.js';
import { Viewport } from './viewport.js';

const { complete, isMerged, initial, frontier, facts, steps } = pageData() as GraphData;
const picture = document.querySelector<HTMLElement>('.picture');
const viewport = picture && new Viewport(picture);
const starts = initial.map((to): WalkStep => ({ to, call: 'initial state', changes: facts[to] ?? [] }));
// With several initial states, the first choice is among them.
const beginning = starts.length === 1 ? starts : [];
let way = beginning;

const stepsAfter = (step: WalkStep | undefined): WalkStep[] => (step ? (steps[step.to] ?? []) : starts);
/** The ids of a step's state and arrow in the picture. */
const idsOf = (from: WalkStep | undefined, { to }: WalkStep): string[] =>
  from ? [`state-${to}`, `arrow-${from.to}-${to}`] : [`state-${to}`];

function light(name: string, ids: string[]): void {
  for (const lit of document.querySelectorAll(`svg .${name}`)) lit.classList.remove(name);
  for (const id of ids) document.getElementById(id)?.classList.add(name);
}

/** A button that keeps the first `depth` steps of the way, and then takes this one. */
function choice(mark: HTMLElement, step: WalkStep, depth: number, details: HTMLElement[] = []): HTMLElement {
  const button = element('button', mark, element('b', step.call), element('span.quiet', `→ ${step.to}`), ...details);
  button.onpointerenter = button.onfocus = () => light('hinted', idsOf(way[depth - 1], step));
  button.onpointerleave = button.onblur = () => light('hinted', []);
  button.onclick = ({ detail }) => {
    // The second click of a double click lands on whatever has taken the place of the first one's target.
    if (detail > 1) return;
    go([...way.slice(0, depth), step]);
    // The button is gone, and a keyboard must not lose its place.
    if (detail === 0) (byId('steps').querySelector('button') ?? byId('back')).focus({ preventScroll: true });
  };
  return element('li', button);
}

function offer(step: WalkStep, at: number): HTMLElement {
  const changes = step.changes.length > 0 ? step.changes : [`no ${isMerged ? 'shown ' : ''}variable changes`];
  const details = changes.map((change) => element('small', change));
  if (step.partial) details.push(element('small.doubt', '* in only some of the merged states'));
  return choice(at < 9 ? element('kbd', String(at + 1)) : element('i'), step, way.length, details);
}

function endingOf(here: WalkStep | undefined): string[] {
  if (stepsAfter(here).length === 0) return [complete ? 'No step is possible.' : 'No step is known.'];
  return here && frontier.includes(here.to) ? ['There may be more steps: the search stopped here.'] : [];
}

function go(path: WalkStep[]): void {
  way = path;
  keepInAddress(way.map((step, at) => `${step.to}.${stepsAfter(way[at - 1]).indexOf(step)}`).join('-'));
  draw();
}

function draw(): void {
  const [here, before] = [way.at(-1), way.at(-2)];
  const next = stepsAfter(here);
  const old = before && new Set(facts[before.to]);
  const own = here ? (facts[here.to] ?? []) : [];
  fill('here', [here ? `State ${here.to}` : 'Choose an initial state']);
  fill(
    'facts',
    own.map((fact) => element(old && !old.has(fact) ? 'li.changed' : 'li', fact)),
  );
  fill('steps', [...next.map(offer), ...endingOf(here).map((text) => element('li.quiet', text))]);
  fill(
    'way',
    way.map((step, at) => choice(element('i', String(at)), step, at)),
  );
  fill('unsure', way.some(({ partial }) => partial) ? ['may not be real: it has a step marked *'] : []);
  for (const id of ['back', 'restart']) (byId(id) as HTMLButtonElement).disabled = way.length <= beginning.length;
  byId('facts').scrollTop = byId('facts').querySelector<HTMLElement>('.changed')?.offsetTop ?? 0;
  byId('steps').scrollTop = 0;
  byId('way').scrollTop = byId('way').scrollHeight;

  light('hinted', []);
  light('here', here ? idsOf(undefined, here) : []);
  light(
    'open',
    next.flatMap((step) => idsOf(here, step)),
  );
  light(
    'taken',
    way.flatMap((step, at) => idsOf(way[at - 1], step)),
  );
  viewport?.follow([...(here ? [here] : []), ...next].map(({ to }) => byId(`state-${to}`)));
}

/** One more step if that gets there, and else the shortest way from the start. */
function wayTo(state: number): WalkStep[] {
  if (state === way.at(-1)?.to) return way;
  const direct = stepsAfter(way.at(-1)).filter(({ to }) => to === state);
  const step = direct.find(({ partial }) => !partial) ?? direct[0];
  if (step) return [...way, step];
  const ways = new Map(starts.map((start) => [start.to, [start]]));
  for (const path of ways.values()) {
    for (const each of stepsAfter(path.at(-1))) if (!ways.has(each.to)) ways.set(each.to, [...path, each]);
  }
  return ways.get(state) ?? way;
}

/** The address has each step's state and place in its list. The walk ends where this graph has no such step. */
function resume(): void {
  const path: WalkStep[] = [];
  for (const turn of location.hash.slice(1).split('-')) {
    const [to, place = -1] = turn.split('.').map(Number);
    const step = stepsAfter(path.at(-1))[place];
    if (!step || step.to !== to) break;
    path.push(step);
  }
  way = path.length > 0 ? path : beginning;
  draw();
}

// The list keeps one height, so that the steps below it stay put, and needs no more than the largest state takes.
const linesOf = (own: string[]): number => own.reduce((sum, { length }) => sum + Math.ceil(length / 36), 0);
byId('facts').style.maxHeight = `${1.8 * facts.reduce((most, own) => Math.max(most, linesOf(own)), 0)}em`;

byId('back').onclick = () => go(way.slice(0, -1));
byId('restart').onclick = () => go(beginning);
picture?.addEventListener('click', ({ target, detail }) => {
  const state = (target as Element).closest<SVGElement>('.state');
  if (state && detail <= 1) go(wayTo(Number(state.dataset.state)));
});
addEventListener('keydown', ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  const step = /^[1-9]$/.test(key) && !repeat && stepsAfter(way.at(-1))[Number(key) - 1];
  if (step) go([...way, step]);
  else if (key === 'Backspace') byId('back').click();
  else viewport?.press(key);
});
addEventListener('hashchange', resume);
resume();
// What the graph says of itself comes first, even if that leaves the picture below the window.
if (!location.hash) scrollTo(0, 0);
