import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { openSession } from '../../src/explore/session.js';
import { renderExploreHtml } from '../../src/report/explore/html.js';
import { closeBrowser, openInBrowser } from '../support/browser.js';
import { folderWith } from '../support/cli.js';
import { BANK, HUGE, tla } from './models.js';

afterAll(closeBrowser);

async function open(context, files, commands: string[] = [], options = {}) {
  const session = await openSession(join(folderWith(files), Object.keys(files)[0]), {});
  for (const command of commands) await session.run(command);
  await session.close();
  const opened = await openInBrowser(context, renderExploreHtml(session), options);
  const { page } = opened;
  const text = (selector: string) => page.locator(selector).textContent();
  const type = async (command: string) => {
    await page.fill('#command', command);
    await page.press('#command', 'Enter');
    return text('#answer');
  };
  return { ...opened, text, type, step: (number: number) => page.locator('#steps button').nth(number - 1) };
}

test('the page works out steps offline, says what is violated and why, and saves the walk', async (context) => {
  const { page, text, type, step, requests, errors } = await open(context, BANK, ['print credit.get("bob") + 10']);
  await page.getByRole('button', { name: 'pay', exact: true }).click();
  expect(await text('#answer')).toContain('isOpen is false');
  await step(1).click();
  await page.keyboard.press('4');
  await type('pay("bob", 2)');
  expect(await text('#answer')).toContain('credit.get(u) >= 0 is false for u = "bob": -1 >= 0');
  expect(await text('#facts')).toContain('credit.get("bob") + 10 is 9');
  expect(await type('print 1 + 1')).toContain('this page can print credit');
  expect(await page.inputValue('#command')).toBe('print 1 + 1');

  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8')).states).toHaveLength(4);
  await page.locator('#way button').nth(1).click();
  expect(await text('#here')).toBe('State 1, after open');
  await page.click('#restart');
  expect(await page.isDisabled('#back')).toBe(true);
  expect([requests.filter((url) => !url.startsWith('blob:')), errors]).toEqual([[], []]);
});

test('it opens where the commands ended, and a reload keeps a walk through an endless model', async (context) => {
  const { page, text, type, step } = await open(context, HUGE, ['Init(x: 500)']);
  expect(await text('#facts')).toContain('x = 500');
  await page.getByRole('button', { name: 'More steps' }).click();
  await step(30).click();
  await type('Rare(987654)');
  const way = await text('#way');
  await page.reload();
  expect(await text('#way')).toBe(way);
  expect(await text('#here')).toBe('State 2, after Rare(k: 987654)');

  for (const address of ['%5B%5B1', '7', '[["Init","",0],["Gone","",0]]']) {
    await page.goto(page.url().replace(/#.*/, `#${address}`));
    await page.reload();
    expect(await text('#answer')).toContain('does not have the whole walk');
  }
});

test.for([1200, 340])('at %i pixels the controls stay put, and a double click is one step', async (width, context) => {
  const options = { viewport: { width, height: 700 }, colorScheme: 'dark' };
  const { page, text, type, step } = await open(context, BANK, [], options);
  const places = async () =>
    Promise.all(
      [page.locator('#back'), page.locator('#command'), step(1)].map(async (each) => {
        const { x, y } = await each.boundingBox();
        return [x, y];
      }),
    );
  const before = await places();
  await step(1).dblclick();
  expect(await text('#here')).toBe('State 1, after open');
  for (const command of ['2', '2', 'help']) {
    await type(command);
    expect(await places()).toEqual(before);
  }
  await page.dblclick('#back');
  expect(await text('#here')).toMatch(/^State 2,/);
  expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
});

test("a spec's text stays text", async (context) => {
  const hostile = `</script><img src=x onerror=alert(1)><!-- &amp;`;
  const model = tla(
    `VARIABLE x\nInit == x = "${hostile}"\nGo(v) == x # v /\\ x' = v\nNext == \\E v \\in {"<b>", x} : Go(v)`,
  );
  const { page, text, type, requests, errors } = await open(context, model);
  expect(await text('#facts')).toBe(`x = "${hostile}"`);
  expect(await type(`why Go("${hostile}")`)).toContain(hostile);
  expect(await text('#steps b')).toBe('Go(v: "<b>")');
  expect([await page.locator('img').count(), requests, errors]).toEqual([0, [], []]);
});

test('the page names the constants that it was made with', async () => {
  const spec = "module a { const N: int var n: int action init = n' = N action step = n' = n }";
  const session = await openSession(join(folderWith({ 'a.qnt': spec }), 'a.qnt'), { constants: { N: '7' } });
  await session.close();
  expect(renderExploreHtml(session)).toContain('a.qnt [N=7]</h1>');
});
