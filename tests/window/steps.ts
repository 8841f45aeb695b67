// What a user does in the window, one step each.

import { vi } from 'vitest';
import type { App } from './support/index.ts';

const PATIENCE = { timeout: 20_000, interval: 50 };

export const byId = (testid: string) => `[data-testid="${testid}"]`;

/** Waits until the check stops throwing. */
export const eventually = <T>(check: () => T | Promise<T>) => vi.waitFor(check, PATIENCE);

export async function click(app: App, testid: string): Promise<void> {
  await app.page.$(byId(testid)).click();
}

/** Clicks the item with these words in the menu, panel or dialog that is open. */
export async function choose(app: App, words: string): Promise<void> {
  const item = `*[self::button or self::label or starts-with(@role, "menuitem")][contains(., "${words}")]`;
  await app.page.$(`//*[@role="menu" or @role="dialog"]//${item}`).click();
}

/** Opens a menu or panel, and clicks the item with these words. */
export async function pick(app: App, testid: string, words: string): Promise<void> {
  await click(app, testid);
  await choose(app, words);
}

/** Types over what a field holds, as an input method would: WebDriver's own typing loses Shift and drops emoji. */
export async function fill(app: App, selector: string, text: string): Promise<void> {
  await app.page.$(selector).click();
  await app.page.execute((text) => {
    document.execCommand('selectAll');
    document.execCommand('insertText', false, text);
  }, text);
}

export const type = (app: App, text: string) => fill(app, byId('query'), text);

/** Waits for the search under way, and for its timeline, which comes after the results and may move them. */
export async function answered(app: App): Promise<void> {
  await app.page
    .$(`${byId('answer')}[aria-busy="false"]:not(:has(${byId('timeline')}[aria-busy="true"]))`)
    .waitForExist();
}

/** Types a query, and waits for its answer. */
export async function searchFor(app: App, query: string): Promise<void> {
  await type(app, query);
  await eventually(async () => {
    const shown = await app.page.$(`${byId('answer')}[aria-busy="false"]`).getAttribute('data-query');
    if (shown !== query) throw new Error(`The answer is for ${shown}, not ${query}`);
  });
  await answered(app);
}

export async function addCondition(app: App, kind: string, text: string): Promise<void> {
  await pick(app, 'add-condition', kind);
  await fill(app, byId('condition-text'), text);
  await click(app, 'condition-add');
}

/** The number of matching lines, once no search is under way. */
export async function total(app: App): Promise<number> {
  return Number(await app.page.$(`${byId('answer')}[aria-busy="false"]`).getAttribute('data-total'));
}
