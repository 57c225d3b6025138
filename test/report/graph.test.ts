import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { SHOP } from '../conform/shop.js';
import { closeBrowser, isInSight, middleOf, openInBrowser } from '../support/browser.js';
import { folderWith, ROOT, rsm } from '../support/cli.js';

afterAll(closeBrowser);

const SEAT = join(ROOT, 'docs', 'tutorial', 'seat.qnt');
const FORMATS = ['dot', 'mermaid', 'html'];
const MARKUP = '</script><b>"\\N&lt;\n--> %%;';
const ODD = {
  fields: [MARKUP, 'price'],
  initial: { [MARKUP]: 0, price: 3 },
  transitions: [{ label: MARKUP, set: { [MARKUP]: 1 } }],
};

/** Lamps that each go on and off: two to the power of their number in states. */
function lamps(count) {
  const fields = Array.from({ length: count }, (_, lamp) => `lamp${lamp}`);
  return {
    fields,
    initial: Object.fromEntries(fields.map((name) => [name, false])),
    transitions: fields.map((name) => ({ label: `light ${name}`, when: { [name]: false }, set: { [name]: true } })),
  };
}

async function drawn(spec, ...args) {
  const cwd = folderWith({ 'a.sm.json': JSON.stringify(spec) });
  const requests = FORMATS.flatMap((format) => ['--report', `${format}=${format}`]);
  const run = await rsm(['graph', typeof spec === 'string' ? spec : 'a.sm.json', ...args, ...requests], { cwd });
  return { ...run, ...Object.fromEntries(FORMATS.map((format) => [format, readFileSync(join(cwd, format), 'utf8')])) };
}

test('every format has the states and the steps', async () => {
  const { stdout, dot, mermaid, html } = await drawn(SHOP);
  expect(stdout).toContain('  0  holder = "none", sold = false, paid = {}  (initial)\n       hold(user: "ann") → 1\n');
  expect(dot).toContain(String.raw`0 -> 1 [label="hold(user: \"ann\")\l"];`);
  expect(mermaid).toContain('S1 --> S0 : expire');
  const arrows = [
    stdout.match(/ → /g),
    dot.match(/^ +\d+ -> /gm),
    mermaid.match(/S\d --> /g),
    html.match(/id="arrow-/g),
  ];
  expect(arrows.map(({ length }) => length)).toEqual([8, 8, 8, 8]);
});

test('what never changes is shown once', async () => {
  const { stdout, dot, mermaid, html } = await drawn(ODD);
  for (const text of [stdout, dot, mermaid, html]) expect(text.match(/price = 3/g)).toHaveLength(1);
});

test('a part of a graph says so, and calls no state a dead end', async () => {
  const { exitCode, stdout, dot, mermaid, html } = await drawn(lamps(3), '--max-states', '2');
  expect([exitCode, stdout]).toEqual([3, expect.stringContaining('no step is known')]);
  for (const text of [dot, mermaid, html]) expect(text).toContain('but the search stopped');
});

/** Each form as the words that a reader sees, whatever its escapes and line breaks. */
function wordsIn({ stdout, dot, mermaid, html }) {
  const unescaped = (text) => text.replace(/&?#(\d+);/g, (_, code) => String.fromCodePoint(code));
  return [
    stdout,
    dot.replaceAll('\\l', ' ').replaceAll('\\"', '"'),
    unescaped(mermaid.replaceAll('<br>', ' ')),
    unescaped(/<main>(.*)<\/main>/s.exec(html)[1].replace(/<[^>]*>/g, ' ')),
  ].map((text) => text.replace(/\s+/g, ' '));
}

test('a merged graph says so, names what is hidden, and gives a path that is not real', async (context) => {
  const forms = await drawn(SEAT, '--only', 'tickets,holder');
  for (const text of wordsIn(forms)) {
    expect(text).toContain('seat.qnt, with only tickets, holder');
    expect(text).toMatch(/are merged: \d+ states became 5\. Hidden: paying\. Some paths are not real\./);
    expect(text).toContain('No run starts in state 0 with hold(user: "ann") → 1, then confirm(user: "ann") → 3.');
    expect(text).toContain('confirm(user: "ann") *');
    expect(text).not.toContain('hold(user: "ann") *');
  }
  const { page } = await openInBrowser(context, forms.html);
  await page.locator('#steps button', { hasText: 'hold(user: "ann")' }).click();
  expect(await page.textContent('#unsure')).toBe('');
  await page.locator('#steps button', { hasText: 'tickets: + "ann"' }).click();
  expect(await page.textContent('#unsure')).toContain('may not be real');
});

test('a graph that was cut claims nothing of the states beyond, and marks where it ends', async () => {
  for (const text of wordsIn(await drawn(SEAT, '--max-states', '4'))) {
    expect(text).not.toMatch(/throughout/i);
    expect(text).toMatch(/in the states shown:? tickets = \{\}|tickets = \{\} \(in the states shown/i);
    expect(text).toMatch(/not all its steps are known|no step is known/);
  }
});

test('a graph names the constants that it was made with, from the command line or the project', async () => {
  for (const text of wordsIn(await drawn(SEAT, '--const', 'USERS=Set("eve")')))
    expect(text).toContain('seat.qnt [USERS=Set("eve")]');
  const models = [{ spec: 'seat.qnt', const: { USERS: 'Set("kim")' } }];
  const cwd = folderWith({ 'seat.qnt': readFileSync(SEAT, 'utf8'), 'rsm.json': JSON.stringify({ format: 1, models }) });
  expect((await rsm(['graph', 'seat.qnt'], { cwd })).stdout).toContain('seat.qnt [USERS=Set("kim")]');
});

test('a graph that is too large says how to shrink it, and that works', async (context) => {
  const { exitCode, stdout, stderr, dot, mermaid, html } = await drawn(lamps(10));
  expect(exitCode).toBe(0);
  for (const text of [stdout, stderr, dot, mermaid, html])
    expect(text).toMatch(/too large to [^]*--only lamp0,.*--const/);
  const [, only, count] = /as mermaid.* --only (\S+) \((\d+) states\)/.exec(stderr);
  const merged = await drawn(lamps(10), '--only', only);
  expect([merged.stderr, merged.mermaid]).toEqual(['', expect.stringContaining(`Caption : ${count} states`)]);

  const { page } = await openInBrowser(context, html);
  await page.keyboard.press('1');
  expect(await page.locator('#facts .changed').allTextContents()).toEqual(['lamp0 = true']);
});

test('with no graph, each file says why', async () => {
  const { exitCode, dot, mermaid, html } = await drawn(lamps(2), '--only', 'lump');
  expect(exitCode).toBe(2);
  for (const text of [dot, mermaid, html]) expect(text).toMatch(/ERROR[^]*has no variable/);
});

test('the page steps by key, by button and by a click on the picture', async (context) => {
  const { page, requests, errors } = await openInBrowser(context, (await drawn(SHOP)).html);
  const way = () => page.locator('#way b').allTextContents();
  await page.keyboard.press('1');
  await page.getByRole('button', { name: /pay.*paid: \+ "ann"/ }).click();
  expect(await way()).toEqual(['initial state', 'hold(user: "ann")', 'pay(user: "ann")']);
  expect(await page.locator('svg .here').textContent()).toContain('paid = {"ann"}');
  await page.keyboard.press('Backspace');
  expect(await page.locator('#here').textContent()).toBe('State 1');
  await page.locator('#state-4').click();
  expect(await way()).toEqual(['initial state', 'hold(user: "bob")', 'pay(user: "bob")']);
  await page.getByRole('button', { name: 'Restart' }).click();
  expect(await way()).toHaveLength(1);
  expect({ requests, errors }).toEqual({ requests: [], errors: [] });
});

test.for([
  { width: 1280, height: 600 },
  { width: 380, height: 700 },
])('in a window $width wide, the steps stay put and the state stays in view', async (viewport, context) => {
  const { page, errors } = await openInBrowser(context, (await drawn(lamps(6))).html, { viewport });
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const point = await middleOf(page.locator('#steps button').first());
  for (let step = 1; step <= 6; step++) {
    await page.mouse.click(...point);
    expect(await page.locator('#way li').count()).toBe(step + 1);
    expect(await isInSight(page.locator('.state.here'))).toBe(true);
    expect(await isInSight(page.locator('#facts .changed'))).toBe(true);
  }
  expect(errors).toEqual([]);
});

test('a double click takes one step, and a reload keeps the walk', async (context) => {
  const { page } = await openInBrowser(context, (await drawn(lamps(3))).html);
  const way = async () => (await page.locator('#way b').allTextContents()).slice(1);
  await page.locator('#steps button').nth(1).dblclick();
  await page.locator('.state.open').last().dblclick();
  expect(await way()).toEqual(['light lamp1', 'light lamp2']);
  await page.reload();
  expect(await way()).toEqual(['light lamp1', 'light lamp2']);
  await page.evaluate(() => (location.hash = '0.0-1.0-9.9'));
  await expect.poll(way).toEqual(['light lamp0']);
});

test('the picture zooms by steps, fits, and moves when it is dragged', async (context) => {
  const { page, errors } = await openInBrowser(context, (await drawn(lamps(6))).html);
  const scale = async () => parseInt(await page.textContent('#actual'));
  const scroll = () =>
    page.$eval('.picture', ({ scrollLeft, scrollWidth, clientWidth }) => ({
      scrollLeft,
      spare: scrollWidth - clientWidth,
    }));
  await page.click('#zoom-out');
  expect(await scale()).toBe(80);
  await page.keyboard.press('f');
  const fitted = await scale();
  expect((await scroll()).spare).toBe(0);
  // Each box has a number that can be read, in the place of a label that cannot.
  expect(await page.locator('#state-0 text:visible').allTextContents()).toEqual(['0']);
  expect((await page.locator('#state-0 .numeral').boundingBox()).height).toBeGreaterThan(10);

  const [x, y] = await middleOf(page.locator('#state-0'));
  await page.mouse.move(x, y);
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await expect.poll(scale).toBeGreaterThan(fitted);
  await page.keyboard.press('0');
  expect([await scale(), await isInSight(page.locator('#state-0'))]).toEqual([100, true]);

  const before = await scroll();
  const [left, top] = await middleOf(page.locator('#state-0'));
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left - 60, top, { steps: 2 });
  await page.mouse.up();
  expect([(await scroll()).scrollLeft - before.scrollLeft, errors]).toEqual([60, []]);
});

test('with several initial states, the page asks for one', async (context) => {
  const text = "module a { var n: int action init = any { n' = 1, n' = 2 } action step = all { n < 2, n' = 2 } }";
  const { page } = await openInBrowser(context, (await drawn(join(folderWith({ 'a.qnt': text }), 'a.qnt'))).html);
  expect(await page.locator('#steps small').allTextContents()).toEqual(['n = 1', 'n = 2']);
  await page.keyboard.press('2');
  expect(await page.locator('#steps').textContent()).toBe('No step is possible.');
});

test('markup stays text in Mermaid and on the page', async (context) => {
  const { mermaid, html } = await drawn(ODD);
  for (const [, label] of mermaid.matchAll(/ : (.*)/g))
    expect(label.replace(/#\d+;|<br>/g, '')).toMatch(/^[\w =/.-]+$/);
  const { page, errors } = await openInBrowser(context, html, { bypassCSP: true });
  const shown = await page.locator('#arrow-0-1, #steps b').allTextContents();
  expect([shown, errors]).toEqual([[0, 1].map(() => MARKUP.replace('\n', '\\n')), []]);
});

test('markup stays text in Graphviz', async ({ skip }) => {
  const { code, stdout } = await execa('dot', ['-Tjson'], { input: (await drawn(ODD)).dot, reject: false });
  if (code === 'ENOENT') skip('Graphviz is not installed');
  const texts = JSON.parse(stdout).edges.flatMap(({ _ldraw_ = [] }) => _ldraw_.flatMap(({ text }) => text ?? []));
  expect(texts).toEqual([0, 1].map(() => MARKUP.replace('\n', '\\n')));
});
