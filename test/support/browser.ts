import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions, type Locator } from 'playwright-core';
import type { TestContext } from 'vitest';
import { folderWith } from './cli.js';

const executablePath =
  process.env.CHROMIUM_BIN ||
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

// Left to itself, Chromium calls home as it starts.
const QUIET = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

let browser: Promise<Browser> | undefined;

/** Opens the HTML from a file, noting each other request and each error. Skips the test where there is no Chromium. */
export async function openInBrowser(context: TestContext, html: string, options: BrowserContextOptions = {}) {
  if (!executablePath) context.skip('Chromium is not installed');
  browser ??= chromium.launch({ executablePath, args: ['--disable-gpu', ...QUIET] });
  const page = await (await browser).newPage({ offline: true, ...options });
  context.onTestFinished(() => page.close());

  const url = pathToFileURL(join(folderWith({ 'report.html': html }), 'report.html')).href;
  const requests: string[] = [];
  const errors: string[] = [];
  page.on('request', (request) => request.url() !== url && requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(url);
  return { page, requests, errors };
}

/** Whether both ends of it are in the window, with nothing in front of them. */
export function isInSight(part: Locator) {
  return part.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [document.elementFromPoint(left + 4, top + 4), document.elementFromPoint(right - 4, bottom - 4)];
    return corners.every((found) => element.contains(found));
  });
}

/** Unlike a locator's click, a click at this point scrolls nothing first. */
export async function middleOf(part: Locator): Promise<[number, number]> {
  const { x, y, width, height } = await part.boundingBox();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** WCAG's ratio, between its text and the nearest background behind it. */
export function contrastOf(part: Locator) {
  return part.evaluate((element) => {
    const canvas = document.createElement('canvas').getContext('2d');
    const luminance = (colour: string) => {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    let behind = element;
    while (getComputedStyle(behind).backgroundColor === 'rgba(0, 0, 0, 0)')
      behind = behind.parentElement ?? behind.getRootNode().host;
    const ratio = luminance(getComputedStyle(element).color) / luminance(getComputedStyle(behind).backgroundColor);
    return Math.max(ratio, 1 / ratio);
  });
}

export async function closeBrowser() {
  await (await browser)?.close();
}
