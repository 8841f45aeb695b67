// What a user does in the result list and the reader, one step each.

import { expect } from 'vitest';
import { answered, byId, click, eventually, fill } from './steps.ts';
import type { App } from './support/index.ts';

export const CURRENT = `${byId('content')} [data-item][aria-current]`;

/** Waits until the reader shows what it was last asked for, and that fits. */
export async function reading(app: App, wanted: { path?: string; view?: string; line?: number }): Promise<void> {
  await eventually(async () => {
    const shown = await app.page.$(`${byId('reader')}[aria-busy="false"]`).execute((reader) => ({
      path: reader.getAttribute('data-path'),
      view: reader.getAttribute('data-view'),
      line: Number(reader.getAttribute('data-line')),
    }));
    expect(shown).toMatchObject(wanted);
  });
}

/** Finds a file by its name in the file list, and clicks it. */
export async function clickFile(app: App, path: string): Promise<void> {
  await fill(app, byId('name-filter'), path.slice(path.lastIndexOf('/') + 1));
  await app.page.$(`${byId('file-tree')}[aria-busy="false"] [data-path="${path}"]`).click();
}

export async function openFile(app: App, path: string): Promise<void> {
  await clickFile(app, path);
  await reading(app, { path });
}

/** Clicks the first match that is drawn, or the first of a file. */
export async function openMatch(app: App, path?: string): Promise<void> {
  await answered(app);
  const match = app.page.$(`${byId('match')}${path ? `[data-path="${path}"]` : ''}`);
  const [at, line] = [await match.getAttribute('data-path'), await match.getAttribute('data-line')];
  // Its middle may be its star, wherever the words happen to end.
  await match.$('.place').click();
  await reading(app, { path: at ?? '', line: Number(line) });
}

export async function showAs(app: App, view: string): Promise<void> {
  await app.page.$(`//*[@data-testid="views"]//label[input[@value="${view}"]]`).click();
  await reading(app, { view });
}

export async function step(app: App, way: 'next' | 'previous', position: string): Promise<void> {
  await click(app, `${way}-match`);
  await eventually(async () => expect(await app.text(byId('match-position'))).toBe(position));
}

/** Whether the first thing that the selector finds lies within the pane that scrolls it. */
export function isInView(app: App, selector: string, pane = 'content'): Promise<boolean> {
  return app.page.execute(
    (inner, outer) => {
      const [box, frame] = [inner, outer].map((css) => document.querySelector(css)?.getBoundingClientRect());
      if (!box || !frame) return false;
      return box.top >= frame.top && box.bottom <= frame.bottom && box.left >= frame.left && box.left < frame.right;
    },
    selector,
    byId(pane),
  );
}
