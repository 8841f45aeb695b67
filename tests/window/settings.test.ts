// Private and excluded files, encodings and saved searches: what the user keeps, and does not lose.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, choose, click, eventually, fill, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace } from './support/index.ts';

const isTotal = (app: App, matches: number) => eventually(async () => expect(await total(app)).toBe(matches));

test('an entry says what it covers, and a double click removes only it, with a way back', async () => {
  const workspace = makeWorkspace({ 'a.md': 'key', '私人/b.txt': 'key', '.env': 'key', 'build/c': 'key' });
  const app = await launch({ workspace });
  await searchFor(app, 'key');
  await isTotal(app, 2);
  await click(app, 'settings');
  // The field follows the entries, so it moves with each of them and with each count.
  await app.waitForText(/build\s+1/, byId('excluded_folders'));
  for (const [entry, shown] of [
    [path.join(workspace, '私人/b.txt'), /b\.txt\s+1 个文件/],
    ['别的', /b\.txt\s+1 个文件\s+别的\s+这里没有/],
  ] as const) {
    await fill(app, `${byId('private')} input`, entry);
    await app.page.keys('Enter');
    await app.waitForText(shown, byId('private'));
  }
  await isTotal(app, 1);
  expect(await app.violations()).toEqual([]);

  await app.page.$('button[aria-label="移除“build”"]').doubleClick();
  await isTotal(app, 2);
  await app.waitForText(/dist\s+\.pytest_cache/, byId('excluded_folders'));
  await click(app, 'undo-excluded_folders');
  await isTotal(app, 1);
  await click(app, 'reset-private');
  await isTotal(app, 2);
});

test('a file is made private from its menu, and a picture is offered no encoding', async () => {
  const app = await launch({ workspace: makeWorkspace({ '[私密] 信.md': '茶', 'a.md': '茶', 'b.png': '\0' }) });
  await searchFor(app, '茶');
  await app.page.$('[role="treeitem"][data-path="[私密] 信.md"]').click({ button: 'right' });
  await choose(app, '设为私密');
  await isTotal(app, 1);
  await click(app, 'undo');
  await isTotal(app, 2);
  await app.page.$('[role="treeitem"][data-path="b.png"]').click({ button: 'right' });
  await app.waitForText('设为私密', '[role="menu"]');
  expect(await app.text('[role="menu"]')).not.toContain('编码');
});

test('one encoding for all leaves the files that it does not fit, and outlasts renaming the workspace', async () => {
  const bytes = (hex: string) => Buffer.from(hex, 'hex');
  const [gbk, big5, cut] = [bytes('bac3bdb9c2c7'), bytes('a66eb54abc7b'), bytes('e784a6e89991e784')];
  const workspace = makeWorkspace({ 'a.md': gbk, 'b.md': gbk, 'big5.md': big5, 'cut.md': cut });
  let app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await pick(app, 'skipped', '选择文字编码');
  await click(app, 'use-for-all');
  await app.waitForText(/另外 2 个文件[^]*big5\.md\s+cut\.md/, byId('notice'));
  await isTotal(app, 3);

  fs.renameSync(workspace, `${workspace}-renamed`);
  app = await app.restart({ workspace: `${workspace}-renamed` });
  await searchFor(app, '焦虑');
  await isTotal(app, 3);
});

test('saved searches move with today, can be named, and come back to their place', async () => {
  const saved = [{ request: { terms: { query: '焦虑' } }, dates: 'week' }, { request: { terms: { query: '茶' } } }];
  const today = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });
  const app = await launch({
    workspace: makeWorkspace({ [`${today}.md`]: '焦虑', '2020-01-01.md': '焦虑' }),
    config: { 'settings.json': JSON.stringify({ version: 2, saved }) },
  });
  await click(app, 'history');
  await app.page.$(byId('rename-search')).moveTo();
  await click(app, 'rename-search');
  await fill(app, byId('search-name'), '每周');
  await app.page.keys('Enter');
  await app.waitForText(/^每周\s+焦虑 .*7 天\s+茶/, byId('saved-search'));

  await app.page.$(byId('unsave-search')).doubleClick();
  await app.waitForText(/^茶/, byId('saved-search'));
  await click(app, 'history');
  await click(app, 'undo');
  await click(app, 'history');
  await app.waitForText(/^每周[^]*茶/, byId('saved-search'));
  await click(app, 'saved-search');
  await isTotal(app, 1);
});

test('the cache goes with a forgotten workspace, and can be turned off', async () => {
  let app = await launch({ workspace: makeWorkspace({ 'a.md': '焦虑' }, 'first') });
  const home = path.join(app.desktop.home, '.cache/org.xnnehanglab.labsearch/workspaces');
  const hasCaches = (caches: number) =>
    eventually(() => expect(fs.existsSync(home) ? fs.readdirSync(home) : []).toHaveLength(caches));
  await hasCaches(1);
  app = await app.restart({ workspace: makeWorkspace({ 'b.md': '焦虑' }, 'second') });
  await hasCaches(2);
  await click(app, 'settings');
  await app.page.$(`${byId('other-workspaces')} button`).click();
  await hasCaches(1);
  await app.waitForText(/清除 [\d.]+ \w*B/, byId('clear-cache'));
  await app.page.$('[role="dialog"] label:has(input[value="off"])').click();
  await hasCaches(0);
  await app.waitForNone(byId('clear-cache'));
});
