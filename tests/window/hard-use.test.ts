// Folders that are huge, hang or vanish, and an app that is killed or runs twice.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, click, eventually, fill, pick, searchFor, total, type } from './steps.ts';
import { asShare, launch, makeWorkspace, writeFiles } from './support/index.ts';

const DIARY = { 'memory/diary/2026-03-04.md': '好焦虑\n' };

test('a folder of 50,000 files draws only the rows in view, and its last file can be reached and found', async () => {
  const workspace = makeWorkspace({});
  for (let n = 10_000; n < 60_000; n++) fs.writeFileSync(path.join(workspace, `${n}.md`), '');
  const app = await launch({ workspace });
  await app.waitForText('10000.md', byId('file-tree'));
  await app.page.$(byId('file-tree')).addValue('\uE010');
  await app.waitForText('59999.md', byId('file-tree'));
  expect(await app.page.$$('[role="treeitem"]').length).toBeLessThan(60);
  await fill(app, byId('name-filter'), '4321');
  await app.waitForText(/^15 个文件/, byId('file-total'));
});

test('while reads hang the window says so and takes input, and it answers when they end', async () => {
  const workspace = makeWorkspace(DIARY);
  const share = asShare(workspace);
  const app = await launch({ workspace, variables: share.variables });
  await app.waitForText('1 天日记', byId('overview'));
  share.die();
  fs.appendFileSync(path.join(workspace, 'memory/diary/2026-03-04.md'), '还是焦虑\n');
  await type(app, '焦虑');
  await app.waitForText('没有响应', byId('stalled'));
  expect(await app.violations()).toEqual([]);
  await pick(app, 'language', 'English');
  await app.waitForText('Still waiting', byId('stalled'));

  share.recover();
  await app.waitForText('2 matches', byId('totals'));
  await app.waitForNone(byId('stalled'));
});

test('a workspace that hangs at launch can be given up for another', async () => {
  const workspace = makeWorkspace(DIARY);
  const share = asShare(workspace);
  share.die();
  const app = await launch({ workspace, variables: share.variables });
  await app.waitForText('正在打开', byId('welcome'));
  await click(app, 'try-sample');
  await searchFor(app, '焦虑');
  await app.waitForText(/16/, byId('tab-diary'));
});

test('a home folder is searched without its keys, links and pipes, and says what it left out', async () => {
  let app = await launch();
  const { home } = app.desktop;
  writeFiles(home, {
    '文档/笔记.md': '焦虑',
    '.ssh/id_ed25519': '焦虑',
    '.netrc': '焦虑',
    '项目/node_modules/a.js': '焦虑',
    '图片/a.png': '\0焦虑',
  });
  fs.symlinkSync(home, path.join(home, '文档/回家'));
  app.desktop.run('mkfifo', path.join(home, 'pipe'));
  app = await app.restart({ workspace: home });
  await app.waitForText('没有找到日记', byId('overview'));
  await searchFor(app, '焦虑');
  expect(await total(app)).toBe(1);
  await fill(app, byId('name-filter'), '笔记');
  await app.waitForText('笔记.md', byId('file-tree'));
  await click(app, 'skipped');
  await app.waitForText(/\.netrc\s+私密文件/, byId('skipped-file'));
});

test('a deleted workspace says so, and loses none of the saved searches', async () => {
  const workspace = makeWorkspace(DIARY);
  let app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await click(app, 'save-search');
  fs.rmSync(workspace, { recursive: true });
  await app.waitForText('找不到这个工作区了', byId('workspace-lost'));

  app = await app.restart();
  await app.waitForText('打不开', byId('open-failed'));
  await click(app, 'try-sample');
  await click(app, 'history');
  await app.waitForText('焦虑', byId('saved-search'));
});

test('two running copies keep each other’s saved searches, even if one is killed while saving', async () => {
  const first = await launch({ workspace: makeWorkspace(DIARY) });
  await searchFor(first, '焦虑');
  const second = await first.another();
  await searchFor(second, '好');
  const file = path.join(first.configFolder, 'settings.json');
  for (const app of [first, second]) {
    await app.page.$(byId('save-search')).execute((star) => star.click());
    await app.page.$(`${byId('save-search')}[aria-label="取消收藏"]`).waitForExist();
  }

  // Showing and hiding the file list writes the settings each time.
  await second.page.execute(() => {
    setInterval(() => dispatchEvent(new KeyboardEvent('keydown', { key: 'b', ctrlKey: true })));
  });
  await eventually(() => expect(fs.readFileSync(file, 'utf8')).toContain('"files_shown": false'));
  await second.kill();

  const later = await first.restart();
  await click(later, 'history');
  await later.waitForText(/焦虑[^]*好/, byId('saved-search'));
  expect(await later.text(byId('notice'))).toBe('');
});
