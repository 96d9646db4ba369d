import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const executablePath = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);

/** A developer may do without Chromium. CI may not. */
export const isSkipped = !executablePath && process.env.CI !== 'true';
if (isSkipped) process.stderr.write('Chromium is not on PATH, so the browser tests are skipped.\n');

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };

/**
 * Runs one Chromium for the tests of one file, and returns what opens a page with cookies of its own.
 * A test fails if a script throws in its page, or if the Content Security Policy blocks anything.
 */
export function useBrowser() {
  let browser: Browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error(`CI needs Chromium. Put one of these on PATH: ${NAMES.join(', ')}.`);
    browser = await chromium.launch({ executablePath, args: OFFLINE });
  });
  afterAll(() => browser?.close());

  return async (options: BrowserContextOptions = {}): Promise<Page> => {
    const page = await browser.newPage(options);
    const faults: string[] = [];
    page.setDefaultTimeout(15_000);
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    return page;
  };
}

/** Does something that leads to another page, and waits until that page's script has run. */
export async function leaving(page: Page, act: () => Promise<unknown>): Promise<void> {
  await Promise.all([page.waitForEvent('load'), act()]);
}

export function press(within: Page | Locator, name: string): Promise<void> {
  const page = 'page' in within ? within.page() : within;
  return leaving(page, () => within.getByRole('button', { name, exact: true }).click());
}

/** Brings the next live update forward, and waits until it is drawn. The page needs `clock.install()`. */
export async function liveUpdate(page: Page): Promise<void> {
  await page.evaluate(() => {
    document.title = '';
  });
  await page.clock.fastForward(4000);
  await expect.poll(() => page.title(), { timeout: 15_000 }).not.toBe('');
}
