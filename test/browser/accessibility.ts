import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** The two schemes differ in colour alone, so the second needs only the rules that look at it. */
const RUNS = [
  ['light', {}],
  ['dark', { runOnly: ['color-contrast', 'link-in-text-block'] }],
] as const;

/** Opens every fold, and expects axe-core to find no serious or critical fault, in light or in dark. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(`${axe.source}; for (const fold of document.querySelectorAll('details')) fold.open = true`);
  for (const [colorScheme, options] of RUNS) {
    await page.emulateMedia({ colorScheme });
    const faults = await page.evaluate(async (chosen) => {
      const { violations } = await window.axe.run({ ...chosen, resultTypes: ['violations'], preload: false });
      return violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    }, options);
    expect.soft(faults, `${page.url()} in ${colorScheme}`).toEqual([]);
  }
}
