/** The script of a walk's page. */
import type { Trace } from '../../../engines/evidence.js';
import { itfDocument } from '../../../engines/kit/itf-file.js';
import { formatValue } from '../../../engines/kit/values.js';
import { Explorer } from '../../explore/explorer.js';
import { CommandError, type Turn } from '../../explore/types.js';
import { callOf } from '../story/call.js';
import { dialectOf } from '../story/changes.js';
import { printable } from '../text.js';
import type { PageData } from '../explore/data.js';
import { effectsOf, faultsOf, headingOf, remarksOf, wordsOf } from '../explore/lines.js';
import { byId, element, fill, keepInAddress, pageData } from './dom.js';

const HINT = 'Click a step, or press its number. Backspace goes back.';

const { spec, program, route, expressions } = pageData() as PageData;
const compiled = new Map(expressions);
const input = byId('command') as HTMLInputElement;
const fileName = `${spec.replace(/^.*[\\/]|\.\w+$/g, '')}.itf.json`;

const explorer = new Explorer(program, {
  compile(expression) {
    const known = compiled.get(expression);
    if (known) return Promise.resolve(known);
    const names = [...program.variables, ...program.invariants.map(({ name }) => name), ...compiled.keys()];
    throw new CommandError(
      `this page can print ${names.join('; ')}\nFor another expression, print it in the rsm explore that writes the page.`,
    );
  },
  save: download,
});

function download(file: string, trace: Trace): string {
  const text = JSON.stringify(itfDocument(trace, { source: spec }), null, 2);
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: file }).click();
  return `The browser downloads ${file}.`;
}

/** The second click of a double click would land on whatever has taken the place of the first one's target. */
function onClick(target: HTMLElement, command: () => string): HTMLElement {
  target.onclick = ({ detail }) => {
    if (detail > 1) return;
    void run(command()).then(() => {
      // The button may be gone, and a keyboard must not lose its place.
      if (detail === 0 && !target.isConnected)
        (byId('steps').querySelector('button') ?? byId('back')).focus({ preventScroll: true });
    });
  };
  return target;
}

function button(command: string, ...children: (Node | string)[]): HTMLElement {
  return onClick(element('button', ...children), () => command);
}

function say(lines: string[], tone = ''): void {
  Object.assign(byId('answer'), { textContent: lines.map(printable).join('\n'), className: tone, scrollTop: 0 });
}

/** Gives whether the command was carried out. */
async function run(command: string): Promise<boolean> {
  const answer = await explorer.run(command);
  if (!answer) return true;
  if (answer.position) {
    keepInAddress(encodeURIComponent(JSON.stringify(explorer.walk.route)));
    await draw(wordsOf(answer));
  } else if (answer.trace) say(answer.trace.states.map((state, at) => `${at}  ${callOf(state)}`));
  else say(wordsOf(answer), answer.error ? 'fault' : '');
  return !answer.error;
}

async function draw(words: string[]): Promise<void> {
  const { position, walk } = explorer;
  const { steps, values, after, cut, disabled } = position;
  const faults = faultsOf(position);
  const lines = [...faults, ...words];
  say(lines.length > 0 ? lines : [headingOf(position), HINT], faults.length > 0 ? 'bad' : '');
  // A page that grew shorter would scroll, and take the steps from under the pointer.
  document.body.style.minHeight = `${scrollY + innerHeight}px`;

  const choices = steps.map((step) => {
    const call = element('b', position.depth === null ? 'initial state' : callOf(step));
    const effects = effectsOf(step, position, dialectOf(spec)).map((effect) => element('small', effect));
    return element('li', button(String(step.number), element('i', String(step.number)), call, ...effects));
  });
  fill('steps', choices);
  fill('remarks', [
    ...remarksOf(position).map((remark) => element('li', remark)),
    ...(cut.length > 0 ? [element('li', button('more', 'More steps'))] : []),
  ]);
  fill('disabled', disabled.length > 0 ? ['Why not:', ...disabled.map((name) => button(`why ${name}`, name))] : []);

  const facts = Object.entries(values).map(([name, value]) => {
    const className = after && Object.hasOwn(after.replaced, name) ? 'changed' : '';
    return Object.assign(element('li', `${name} = ${formatValue(value)}`), { className });
  });
  for (const expression of walk.state ? compiled.keys() : []) {
    const { value, error } = (await explorer.run(`print ${expression}`)) ?? {};
    facts.push(element('li', value === undefined ? String(error) : `${expression} is ${formatValue(value)}`));
  }
  fill('here', [printable(headingOf(position))]);
  fill('facts', facts);
  fill(
    'violated',
    position.violated.map(({ name }) => element('li.status.bad', `${name} is violated`)),
  );
  const way = (walk.trace?.states ?? []).map((state, at) => {
    const command = at === walk.depth ? 'steps' : `back ${walk.depth - at}`;
    return element('li', button(command, element('i', String(at)), element('b', callOf(state))));
  });
  fill('way', way);
  for (const id of ['back', 'restart']) (byId(id) as HTMLButtonElement).disabled = explorer.undoable === 0;
  (byId('save') as HTMLButtonElement).disabled = !walk.state;
}

/** The address holds the walk, so that a reload keeps it and a link can share it. */
function resume(): void {
  let asked: Turn[] | undefined;
  try {
    asked = location.hash ? (JSON.parse(decodeURIComponent(location.hash.slice(1))) as Turn[]) : route;
  } catch {
    // It is then no walk of any model.
  }
  const isWhole = explorer.follow(asked ?? []) && asked;
  void draw(isWhole ? [] : ['This model does not have the whole walk in the address, so it ends here.']);
}

onClick(byId('back'), () => 'back');
onClick(byId('restart'), () => `back ${explorer.undoable}`);
onClick(byId('save'), () => `save ${fileName}`);
byId('ask').onsubmit = (event) => {
  event.preventDefault();
  // A mistyped command stays, to be mended.
  void run(input.value).then((isDone) => isDone && (input.value = ''));
};
addEventListener('keydown', ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
  if (target === input || repeat || ctrlKey || metaKey || altKey) return;
  if (/^[1-9]$/.test(key)) void run(key);
  else if (key === 'Backspace') void run('back');
});
addEventListener('hashchange', resume);
resume();
