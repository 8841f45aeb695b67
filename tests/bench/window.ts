// The real window: from an action to the frame that shows its result.

import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { test } from 'vitest';
import { byId, click, fill, searchFor } from '../window/steps.ts';
import { type App, launch } from '../window/support/index.ts';
import { FOLDER, drawQueries, files } from './queries.ts';
import { type Pair, median, note, report, ripgrep } from './timing.ts';

type Action = { type: string } | { click: string };

const quoted = (text: string) => JSON.stringify(text);

/** Milliseconds from typing over the query, or clicking, until the page has painted something that fits `result`. */
async function untilPainted(app: App, action: Action, result: string): Promise<number> {
  return await app.page.execute(
    async (action: Action, result: string) => {
      document.querySelector<HTMLInputElement>('#query')?.select();
      const start = performance.now();
      if ('type' in action) document.execCommand('insertText', false, action.type);
      else document.querySelector<HTMLElement>(action.click)?.click();
      do await new Promise(requestAnimationFrame);
      while (!document.querySelector(result));
      // A task that is queued during a frame runs once that is painted.
      await new Promise((resolve) => window.setTimeout(resolve));
      return performance.now() - start;
    },
    action,
    result,
  );
}

function keystroke(app: App, query: string): Promise<number> {
  const answer = `${byId('answer')}[aria-busy="false"][data-query=${quoted(query)}]`;
  return untilPainted(app, { type: query }, `${answer}:is([data-total="0"], :has(${byId('match')}))`);
}

/** The median and the longest of 200 frames, while the list scrolls three rows a frame. */
async function scrolling(app: App, list: string): Promise<string> {
  const frames = await app.page.execute(async (list: string) => {
    const times: number[] = [];
    while (times.length <= 200) {
      document.querySelector(list)?.scrollBy(0, 100);
      await new Promise(requestAnimationFrame);
      times.push(performance.now());
    }
    return times.slice(1).map((time, before) => time - (times[before] ?? NaN));
  }, list);
  return `${median(frames).toFixed(0)} ms a frame, at most ${Math.max(...frames).toFixed(0)} ms`;
}

test('the window', async () => {
  console.log('\nWindow');
  const queries = drawQueries().map(({ query }) => query);
  const peers = queries.map(ripgrep);
  const app = await launch({ workspace: FOLDER, size: [1280, 800] });
  await app.page.$(byId('query')).click();
  note('a keystroke while loading', `${(await keystroke(app, 'e')).toFixed(0)} ms`);
  await app.page.$(byId('loading')).waitForExist({ reverse: true, timeout: 600_000 });

  // The timeline is counted a moment after the results, so the short pause types while that is under way.
  for (const [name, pause] of Object.entries({ 'keystroke to paint': 700, '  during the timeline': 130 })) {
    const pairs: Pair[] = [];
    for (const [number, query] of queries.entries()) {
      await setTimeout(pause);
      pairs.push([await keystroke(app, query), peers[number]?.time ?? NaN]);
    }
    report(name, pairs, median);
  }

  await searchFor(app, 'e');
  if (await app.page.$(byId('show-many')).isExisting()) {
    await click(app, 'show-many');
    await app.page.$(`.paging[aria-busy="false"]`).waitForExist();
    note(
      `scrolling ${await app.page.$(byId('results')).getAttribute('data-shown')} results`,
      await scrolling(app, byId('results')),
    );
  }

  const bySize = files()
    .map((file) => ({ file: path.relative(FOLDER, file), size: fs.statSync(file).size }))
    .sort((a, b) => a.size - b.size);
  for (const share of [0.25, 0.5, 0.9, 1]) {
    const { file = '', size = 0 } = bySize[Math.floor(share * (bySize.length - 1))] ?? {};
    const row = `${byId('file-tree')} [data-path=${quoted(file)}]`;
    await fill(app, byId('name-filter'), path.basename(file));
    // Where many files have this name, it may be out of view.
    if (
      !(await app.page
        .$(row)
        .waitForExist({ timeout: 3000 })
        .catch(() => false))
    )
      continue;
    await setTimeout(500);
    const time = await untilPainted(app, { click: row }, `${byId('reader')}[data-path=${quoted(file)}] [data-item]`);
    note(`opening a ${path.extname(file)} of ${Math.ceil(size / 1000)} kB`, `${time.toFixed(0)} ms`);
  }
});
