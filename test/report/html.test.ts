import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { renderHtml } from '../../src/report/html/index.js';
import { markup } from '../../src/report/html/markup.js';
import { closeBrowser, isInSight, middleOf, openInBrowser } from '../support/browser.js';
import { folderWith, ROOT, rsmJson } from '../support/cli.js';
import { onRealEngine } from '../support/engines.js';

const MARKUP = `</td></title><script>document.title='ran'</script><img src=x onerror=alert(1)><!-- &amp; "`;

const violation = () => rsmJson(['check', 'docs/examples/seat-booking-buggy.sm.json'], { cwd: ROOT });
const pass = () => rsmJson(['check', 'docs/examples/seat-booking.sm.json'], { cwd: ROOT });
const corpus = (context, path) => onRealEngine(context, ['check', join(ROOT, 'test', 'corpus', path)], {});
const number = (value) => ({ '#bigint': String(value) });
const withTrace = async (states, loop = null, loopStep = undefined) => ({
  ...(await violation()),
  properties: [],
  trace: { states, loop, loopStep },
});
const counting = (length) =>
  Array.from({ length }, (_, step) => ({ action: step ? 'Tick' : null, values: { n: number(step) } }));

const mainOf = (html) => /<main>(.*)<\/main>/s.exec(html)[1];
const textOf = (html) =>
  mainOf(html)
    .replace(/<[^>]*>/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, ' ');

const lamp = (extra) =>
  JSON.stringify({
    fields: ['lamp'],
    initial: { lamp: 'off' },
    transitions: [
      { label: 'switch on', when: { lamp: 'off' }, set: { lamp: 'on' } },
      { label: 'switch off', when: { lamp: 'on' }, set: { lamp: 'off' } },
    ],
    invariants: { stays_off: { forbid: { lamp: 'on' } } },
    ...extra,
  });

function mixedSweep() {
  const cwd = folderWith({
    'a-buggy.sm.json': lamp({ expect: 'VIOLATION' }),
    'b.sm.json': lamp({}),
    'c.sm.json': '{',
  });
  return rsmJson(['verify-all', '.'], { cwd });
}

function fullOfMarkup(command) {
  const spec = {
    fields: [MARKUP, 'constructor'],
    initial: { [MARKUP]: 'safe', constructor: '\u202eevil\u001b[2J' },
    transitions: [{ label: MARKUP, when: { [MARKUP]: 'safe' }, set: { [MARKUP]: MARKUP } }],
    invariants: { [MARKUP]: { forbid: { [MARKUP]: MARKUP } } },
  };
  const name = '<img src=x>&.sm.json';
  return rsmJson([command, command === 'check' ? name : '.'], { cwd: folderWith({ [name]: JSON.stringify(spec) }) });
}

describe('the HTML report', () => {
  test('shows a violation, its steps and what each changed', async () => {
    const html = renderHtml(await violation());
    expect(html).toContain('<title>VIOLATION: docs/examples/seat-booking-buggy.sm.json</title>');
    expect(textOf(html)).toContain('violated sold_once');
    expect(textOf(html)).toContain('Step ann bob seat ann bob 0 initial state "free" "browsing" "browsing"');
    expect(textOf(html)).toContain('1 ann sees the seat free "free" "browsing" → "paying" "browsing"');
  });

  test('shows a pass, with what was not measured', async () => {
    const result = await pass();
    const text = textOf(renderHtml(result));
    expect(text).toMatch(/^ PASS .* holds sold_once .*Actions that never fired: none/);
    expect(text).not.toMatch(/Counterexample|cached/);
    const unmeasured = { ...result, cached: true, vacuity: { ...result.vacuity, deadActions: null } };
    expect(textOf(renderHtml(unmeasured))).toMatch(/cached .*Actions that never fired: not measured/);
  });

  test("shows an error with its location and the engine's output", async (context) => {
    const result = await corpus(context, 'tlc/parse-error/Broken.tla');
    expect(textOf(renderHtml(result))).toMatch(
      result.engine.version === '1.7.4'
        ? /^ ERROR .*Broken\.tla:5:17: .*Engine output \*\*\*Parse Error/
        : /^ ERROR .*Broken\.tla:5:21: .*Engine output Fatal errors while parsing.*UnknownFormatConversion/,
    );
  });

  test('gives UNPROVEN nothing of the look of PASS', async () => {
    const result = { ...(await pass()), verdict: 'UNPROVEN', reason: 'sampled', seed: '0x2a', advice: 'Verify it.' };
    const html = renderHtml({ ...result, properties: [{ name: 'p', status: 'unknown' }] });
    expect(mainOf(html)).not.toMatch(/good|PASS/);
    expect(textOf(html)).toMatch(/UNPROVEN .*seed 0x2a.*Next Verify it\./);
  });

  test('puts first, and opens, the specs of a sweep that need attention', async () => {
    const html = renderHtml({ ...(await mixedSweep()), skipped: [{ path: 'Lib.tla', reason: 'a library' }] });
    expect(textOf(html)).toContain('ERROR Sweep of 3 specs 1 failed 1 wrong verdict 1 as expected');
    expect(textOf(html)).toMatch(/c\.sm\.json.*b\.sm\.json.*a-buggy\.sm\.json.*Left out Lib\.tla a library Details/);
    expect(html.match(/id="spec-\d"( open)?/g)).toEqual(['id="spec-0" open', 'id="spec-1" open', 'id="spec-2"']);
  });

  test('notes the twins of a sweep, and why a sweep itself failed', async () => {
    const sweep = await rsmJson(['verify-all', 'docs/examples'], { cwd: ROOT });
    expect(textOf(renderHtml(sweep))).toContain('no buggy twin: 0 of 2');
    const failed = await rsmJson(['verify-all', 'absent'], { cwd: folderWith() });
    expect(textOf(renderHtml(failed))).toContain(`ERROR The sweep failed ${failed.message}`);
  });

  test('shows picks, and which part of a record, a map or a set changed', async () => {
    const values = (role, ...members) => ({
      db: { '#map': [['ann', { role, age: number(7) }]] },
      seen: { '#set': members },
    });
    const states = [
      { action: null, values: values('admin', 'a', 'b') },
      { action: 'Demote', picks: { who: 'ann' }, values: values('member', 'c', 'b') },
    ];
    const text = textOf(renderHtml(await withTrace(states)));
    expect(text).toContain('Demote (who: "ann") ["ann"].role : "admin" → "member"');
    expect(text).toContain('− "a" + "c" {"b", "c"}');
  });

  test('has a lane for each actor, and what never changes once', async () => {
    const steps = [[null], ['hold', 'bob'], ['expire'], ['hold', 'ann']];
    const states = steps.map(([action, user], n) => ({
      action,
      picks: user && { user },
      values: { n: number(n), price: 'ten' },
    }));
    const html = renderHtml(await withTrace(states));
    const lanes = html
      .split('<tr')
      .slice(1)
      .map((row) =>
        [...row.matchAll(/class="lane.*?>(.*?)<\/t[dh]>/g)].map(([, cell]) => textOf(`<main>${cell}</main>`).trim()),
      );
    expect(lanes).toEqual([
      ['ann', 'bob'],
      ['initial state'],
      ['', 'hold(user: "bob")'],
      ['expire'],
      ['hold(user: "ann")', ''],
    ]);
    expect(textOf(html).match(/"ten"/g)).toHaveLength(1);
  });

  test('shows the trace of each property that has its own', async () => {
    const result = await violation();
    const properties = ['p', 'q'].map((name) => ({ name, status: 'violated', trace: result.trace }));
    const titles = textOf(renderHtml({ ...result, properties })).match(/Counterexample[^,]*/g);
    expect(titles).toEqual(['Counterexample to p', 'Counterexample to q']);
  });

  test('takes __proto__ and constructor as variables like any other', async () => {
    const states = ['{"__proto__":"a"}', '{"__proto__":"b","constructor":"c"}'].map((json) => ({
      action: 'Go',
      values: JSON.parse(json),
    }));
    expect(textOf(renderHtml(await withTrace(states)))).toContain(
      'Step __proto__ constructor 0 Go "a" (none) 1 Go "a" → "b" (none) → "c"',
    );
  });

  test('writes a long value once, however many steps keep it', async () => {
    const long = 'x'.repeat(5000);
    const states = counting(50).map((state) => ({ ...state, values: { ...state.values, long } }));
    expect(renderHtml(await withTrace(states)).split(long)).toHaveLength(2);
  });

  test('escapes every string in a template, and no nested template', () => {
    expect(String(markup`<p title="${'"\''}">${['<&>', markup`<br>`, 0, null, false, '\u202e']}</p>`)).toBe(
      '<p title="&#34;&#39;">&#60;&#38;&#62;<br>0\\u202e</p>',
    );
  });

  test.for(['check', 'verify-all'])('keeps the markup in a spec as text after %s', async (command) => {
    const outcome = await fullOfMarkup(command);
    const html = renderHtml(outcome);
    expect(outcome.verdict).toBe('VIOLATION');
    expect(textOf(html)).toContain(`1 ${MARKUP}`);
    expect(html.match(/<script|<img|<!--|<\/title/g)).toEqual(['</title', '<script']);
    // The page's own script, which holds nothing of the spec, has a tab.
    expect(html.replace(/<script.*<\/script>/s, '').replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });
});

describe('the HTML report in Chromium', () => {
  afterAll(closeBrowser);

  async function currentStep(page) {
    const label = await page.locator('[aria-current] i').textContent();
    return label === '↺' ? label : Number(label);
  }
  async function stepsAfter(page, keys) {
    const steps = [];
    for (const key of keys) {
      await page.keyboard.press(key);
      steps.push(await currentStep(page));
    }
    return steps;
  }

  test('steps by key and by click, with no request and no error', async (context) => {
    const { page, requests, errors } = await openInBrowser(context, renderHtml(await violation()));
    const keys = ['j', 'j', 'ArrowDown', 'k', 'End', 'j', 'ArrowUp', 'Home', 'k'];
    expect(await stepsAfter(page, keys)).toEqual([0, 1, 2, 1, 4, 4, 3, 0, 0]);
    expect(await page.locator('[aria-current]:focus-visible').count()).toBe(1);
    await page.getByText('ann books').click();
    const clicked = await currentStep(page);
    await page.getByRole('button', { name: 'Back' }).click();
    expect(await currentStep(page)).toBe(clicked - 1);
    expect({ requests, errors }).toEqual({ requests: [], errors: [] });
  });

  test.for([
    { name: 'lasso', loop: 1, drawn: [false, true, true, true, true], steps: [0, 3, '↺', 2] },
    { name: 'stutter', loop: 3, drawn: [false, false, false, true], steps: [0, 3, 3, 3] },
  ])('draws a $name and steps round it', async ({ loop, drawn, steps }, context) => {
    const { page } = await openInBrowser(context, renderHtml(await withTrace(counting(4), loop)));
    const painted = (piece) =>
      page.$$eval(
        'tbody th',
        (cells, name) => cells.map((cell) => parseFloat(getComputedStyle(cell, name).borderLeftWidth) > 0),
        piece,
      );
    expect(await painted('::before')).toEqual(drawn);
    expect(await painted('::after')).toEqual(drawn.map((_, step) => step === loop));
    expect(await stepsAfter(page, ['j', 'End', 'j', 'j'])).toEqual(steps);
  });

  test('past the end of a loop, shows the step that closes it, and then the one after that', async (context) => {
    const states = counting(4).map((state) => ({ ...state, action: state.action && 'Up' }));
    const result = await withTrace(states, 2, { action: 'Retry' });
    const properties = [{ name: 'Done', status: 'violated' }];
    const { page, errors } = await openInBrowser(context, renderHtml({ ...result, properties }));
    const rows = [];
    for (const name of ['Last', 'Next', 'Next', 'Next']) {
      await page.getByRole('button', { name }).click();
      rows.push((await page.locator('[aria-current]').innerText()).replace(/\s+/g, ' ').trim());
    }
    const closing = '↺ Retry, back to state 2 the loop breaks Done 3 → 2';
    expect([rows, errors]).toEqual([['3 Up 2 → 3', closing, '3 Up 2 → 3', closing], []]);
  });

  test('shows in the last row the property that it breaks', async (context) => {
    const result = await violation();
    const { page } = await openInBrowser(context, renderHtml(result));
    const { name } = result.properties.find(({ status }) => status === 'violated');
    expect(await page.locator('.breach').allInnerTexts()).toEqual([`breaks ${name}`]);
    expect(await page.locator('.trace tbody tr:last-child .breach').isVisible()).toBe(true);
  });

  test('steps through a long trace, opening its parts', async (context) => {
    const { page } = await openInBrowser(context, renderHtml(await withTrace(counting(5001), 2500)));
    expect(await page.locator('.part[open]').count()).toBe(2);
    expect(await stepsAfter(page, ['j', 'End', 'j', 'j', 'k'])).toEqual([0, 5000, '↺', 2501, 2500]);
    const { y } = await page.locator('[aria-current]').boundingBox();
    expect(y).toBeGreaterThan(0);
    expect(y).toBeLessThan(page.viewportSize().height);
  });

  test("opens a spec from its row in a sweep, and steps through that spec's trace", async (context) => {
    const { page } = await openInBrowser(context, renderHtml(await mixedSweep()));
    await page.getByRole('link', { name: 'a-buggy' }).click();
    await page.keyboard.press('j');
    expect(await page.locator('#spec-2 [aria-current]').isVisible()).toBe(true);
  });

  /** Clicks where the button was at first, and gives each step that was then in sight. */
  async function stepsByButton(page, name, clicks) {
    const button = page.getByRole('button', { name });
    const point = await middleOf(button);
    const steps = [];
    while (steps.length < clicks) {
      await page.mouse.click(...point);
      steps.push((await isInSight(page.locator('[aria-current] .step'))) ? await currentStep(page) : 'hidden');
    }
    expect(await middleOf(button)).toEqual(point);
    return steps;
  }

  test.for([
    { width: 1280, height: 720 },
    { width: 360, height: 640 },
  ])('Next stays under the pointer, round a loop, in a window $width wide', async (viewport, context) => {
    const result = { ...(await withTrace(counting(21), 1)), why: undefined };
    const { page } = await openInBrowser(context, renderHtml(result), { viewport });
    expect(await stepsByButton(page, 'Next', 23)).toEqual([...Array(21).keys(), '↺', 2]);
  });

  test.for([20, 300])('so do the buttons at %i pixels from the top, far from the row', async (top, context) => {
    const result = { ...(await withTrace(counting(301))), advice: 'Read on.\n'.repeat(60) };
    const { page } = await openInBrowser(context, renderHtml(result));
    const place = () =>
      page.locator('.trace').evaluate((trace, y) => scrollBy(0, trace.getBoundingClientRect().bottom - 50 - y), top);
    await place();
    expect(await stepsByButton(page, 'First', 1)).toEqual([0]);
    expect(await stepsByButton(page, 'Next', 2)).toEqual([1, 2]);
    expect(await stepsByButton(page, 'Last', 1)).toEqual([300]);
  });

  test('a narrow window shows the action and every change of a step', async (context) => {
    const idle = (n) => Object.fromEntries([...'abcdefgh'].map((name) => [name, `idle ${n > 2}`]));
    const states = ['', 'ann', 'bob', 'ann'].map((user, n) => ({
      action: n ? 'hold' : null,
      picks: n ? { user } : undefined,
      values: { first: number(n), ...idle(n), last: { by: user } },
    }));
    const viewport = { width: 360, height: 640 };
    const { page, errors } = await openInBrowser(context, renderHtml(await withTrace(states)), { viewport });
    await page.locator('.wide').waitFor();
    await stepsAfter(page, ['j', 'j', 'j']);
    const readout = page.locator('.readout > *');
    expect(await readout.allTextContents()).toEqual(['hold(user: "bob")', 'first: 1 → 2', 'last.by: "ann" → "bob"']);
    for (const part of [...(await readout.all()), page.locator('[aria-current] .changed').first()])
      expect(await isInSight(part)).toBe(true);
    expect(errors).toEqual([]);
  });

  test('a reload keeps the step', async (context) => {
    const { page } = await openInBrowser(context, renderHtml(await withTrace(counting(60))));
    await stepsAfter(page, ['j', 'End', 'k']);
    await page.reload();
    expect(await currentStep(page)).toBe(58);
    expect(await isInSight(page.locator('[aria-current] .step'))).toBe(true);
  });

  test('on a sweep, j steps only a trace that is in view', async (context) => {
    const sweep = await mixedSweep();
    const wrong = { ...sweep.results[1], trace: { states: counting(30), loop: null } };
    const results = Array.from({ length: 20 }, (_, index) => ({ ...wrong, spec: `${index}.sm.json` }));
    const { page } = await openInBrowser(context, renderHtml({ ...sweep, results }));
    const stepped = async () => {
      await page.keyboard.press('j');
      return page.$$eval('[aria-current]', (rows) => rows.map(({ id }) => id));
    };
    expect(await stepped()).toEqual([]);
    await page.getByRole('link', { name: '3.sm.json', exact: true }).click();
    expect(await stepped()).toEqual(['spec-3-step-0']);
    await page.locator('#spec-7').evaluate((spec) => spec.scrollIntoView());
    expect(await stepped()).toEqual(['spec-3-step-0', 'spec-7-step-0']);
    expect(await isInSight(page.locator('#spec-7-step-0 .step'))).toBe(true);
  });

  test('does not interpret the markup in a spec, even without its policy', async (context) => {
    const html = renderHtml(await fullOfMarkup('verify-all'));
    const { page, requests, errors } = await openInBrowser(context, html, { bypassCSP: true });
    expect(await page.locator('.trace thead th').nth(1).textContent()).toBe(MARKUP);
    expect(await page.locator('img, main script').count()).toBe(0);
    expect({ requests, errors }).toEqual({ requests: [], errors: [] });
  });

  test('follows the colour scheme', async (context) => {
    const { page } = await openInBrowser(context, renderHtml(await pass()), { colorScheme: 'light' });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe('rgb(255, 255, 255)');
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).toBe('rgb(18, 21, 27)');
  });

  test('fits a phone and reads without JavaScript, with 30 long variables', async (context) => {
    const values = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`v${index}`, 'x'.repeat(300)]));
    const html = renderHtml(await withTrace([0, 1].map(() => ({ action: 'Go', values }))));
    const options = { javaScriptEnabled: false, viewport: { width: 360, height: 700 } };
    const { page } = await openInBrowser(context, html, options);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await page.locator('.scroller').evaluate((scroller) => scroller.scrollTo(2000, 0));
    expect((await page.locator('tbody th').first().boundingBox()).x).toBeGreaterThan(0);
    expect(await page.locator('.controls').isVisible()).toBe(false);
  });
});
