// Opening a workspace, and what the window remembers from one launch to the next.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, choose, click, eventually, pick, searchFor, total } from './steps.ts';
import { openDesktop, xClient } from './support/desktop.ts';
import { launch, makeWorkspace, temporaryFolder } from './support/index.ts';

const DIARY = { 'memory/diary/2026-03-04.md': '好焦虑\n' };

test('a first launch offers the sample, which says that it is invented and reopens by itself', async () => {
  let app = await launch();
  await app.waitForText('选择文件夹', byId('welcome'));
  expect(await app.violations()).toEqual([]);
  await click(app, 'try-sample');
  await app.waitForText('虚构', byId('status'));
  await searchFor(app, '焦虑');
  await app.waitForText(/16/, byId('tab-diary'));

  app = await app.restart();
  await app.waitForText('示例', byId('workspace-menu'));
});

test.for(['zh', 'en'] as const)('started plainly on a desktop in %s, the page reaches the screen', async (language) => {
  const unset = ['TAURI_WEBVIEW_AUTOMATION', 'WEBKIT_DISABLE_COMPOSITING_MODE', 'GTK_IM_MODULE'];
  const variables = Object.fromEntries(unset.map((name) => [name, undefined]));
  const desktop = await openDesktop({ language, variables });
  const colours = xClient('colours');
  desktop.start(process.env.LABSEARCH_BIN ?? '', makeWorkspace(DIARY));
  await expect.poll(() => Number(desktop.run(colours)), { interval: 300 }).toBeGreaterThan(100);
});

test('memory_bench itself can be chosen in the folder dialog', async () => {
  const folder = makeWorkspace({ 'data/diary/2026-03-04.md': '好焦虑', 'logs/a.log': '' }, 'memory_bench');
  const app = await launch({ language: 'en' });
  await click(app, 'choose-folder');
  const dialog = app.desktop.run('xdotool', 'search', '--sync', '--onlyvisible', '--name', 'Choose the folder');
  app.desktop.run('xdotool', 'windowfocus', '--sync', dialog, 'key', 'alt+Home', 'sleep', '0.5', 'key', 'ctrl+l');
  app.desktop.run('xdotool', 'type', '--delay', '30', folder);
  // The first Return may only close the dialog's list of completions.
  await eventually(async () => {
    app.desktop.run('xdotool', 'sleep', '0.5', 'key', 'Return', 'sleep', '0.5');
    expect(await app.text(byId('workspace-menu'))).toContain('memory_bench');
  });
  await searchFor(app, '焦虑');
  await app.waitForText(/Diary\s+1/, byId('tab-diary'));
});

test('a recent workspace is one click away, and starts with an empty search', async () => {
  let app = await launch({ workspace: makeWorkspace(DIARY, 'first') });
  await searchFor(app, '焦虑');
  app = await app.restart({ workspace: makeWorkspace({ 'a.md': '焦虑\n焦虑\n' }, 'second') });
  await searchFor(app, '焦虑');
  expect(await total(app)).toBe(2);

  await pick(app, 'workspace-menu', 'first');
  await app.waitForText('first', byId('workspace-menu'));
  expect(await app.page.$(byId('query')).getValue()).toBe('');
  await searchFor(app, '焦虑');
  expect(await total(app)).toBe(1);
});

test('a folder that does not exist is named, beside the ways to open another', async () => {
  const app = await launch({ workspace: path.join(temporaryFolder(), 'nowhere') });
  await app.waitForText(/打不开 .*nowhere/, byId('open-failed'));
  expect(await app.text(byId('welcome'))).toContain('选择文件夹');
});

test('a workspace that goes away says so, and carries on when it is back', async () => {
  const workspace = makeWorkspace(DIARY);
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  fs.renameSync(workspace, `${workspace}-away`);
  await app.waitForText('找不到这个工作区了', byId('workspace-lost'));
  expect(await app.violations()).toEqual([]);

  fs.appendFileSync(`${workspace}-away/memory/diary/2026-03-04.md`, '还是焦虑\n');
  fs.renameSync(`${workspace}-away`, workspace);
  await app.waitForText('2 条匹配', byId('totals'));
});

test('damaged settings are set aside, and the user is told where', async () => {
  const damaged = '{"version": 1, "saved": [{"ter';
  const app = await launch({ config: { 'settings.json': damaged } });
  await app.waitForText(/已损坏.*settings\.damaged-1\.json/, byId('notice'));
  expect(fs.readFileSync(path.join(app.configFolder, 'settings.damaged-1.json'), 'utf8')).toBe(damaged);
});

test('the language and theme follow the system until they are chosen, and are remembered with the panes', async () => {
  let app = await launch({ workspace: makeWorkspace(DIARY), language: 'en', theme: 'dark' });
  const theme = () => app.page.$('html').getAttribute('data-theme');
  const filesWidth = () => app.page.$('[role="separator"]').getAttribute('aria-valuenow');
  await app.waitForText('Diary', byId('tab-diary'));
  expect(await theme()).toBe('dark');

  await app.page.$('[role="separator"]').addValue('\uE014');
  await eventually(async () => expect(await filesWidth()).toBe('256'));
  await pick(app, 'settings', 'Light');
  await choose(app, '中文');
  await app.waitForText('日记', byId('tab-diary'));

  app = await app.restart();
  await app.waitForText('日记', byId('tab-diary'));
  expect([await theme(), await filesWidth()]).toEqual(['light', '256']);
});

test('the window opens at the size at which it was closed', async () => {
  let app = await launch({ workspace: makeWorkspace(DIARY), size: [1100, 700] });
  app.close();
  await eventually(() => expect(fs.readdirSync(app.configFolder)).toContain('.window-state.json'));
  app = await app.restart();
  await eventually(async () => expect(await app.page.execute(() => [innerWidth, innerHeight])).toEqual([1100, 700]));
});
