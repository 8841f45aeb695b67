// The file list, the files that cannot be searched as they are, and changes on disk.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, choose, click, eventually, fill, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace, writeFiles } from './support/index.ts';

/** 好焦虑, and 焦虑的一天, in GBK. */
const GBK = [Buffer.from('bac3bdb9c2c7', 'hex'), Buffer.from('bdb9c2c7b5c4d2bbccec', 'hex')] as const;

const row = (app: App, file: string) => app.page.$(`[role="treeitem"][data-path="${file}"]`);

/** The paths of the rows in view, from the top. */
function rowsInView(app: App): Promise<string[]> {
  return app.page.execute(() => {
    const view = document.querySelector('[role="tree"]')?.getBoundingClientRect();
    return Array.from(document.querySelectorAll<HTMLElement>('[role="tree"] [role="treeitem"]'))
      .filter((row) => view && row.getBoundingClientRect().top >= view.top)
      .map((row) => row.dataset.path ?? '');
  });
}

const expectRows = (app: App, rows: string[]) => eventually(async () => expect(await rowsInView(app)).toEqual(rows));

test('what is in her diary and her prompts now, after the folders moved?', async () => {
  const workspace = makeWorkspace({
    'memory_bench/data/diary/2026-02-01.md': '旧的',
    'memory/diary/2026-03-04.md': '新的',
    'memory_bench/server/prompts/persona.txt': '旧的',
    'prompts/tone.md': '新的',
  });
  const app = await launch({ workspace });
  await click(app, 'tab-diary');
  await pick(app, 'file-options', '最新在前');
  await expectRows(app, ['memory/diary/2026-03-04.md', 'memory_bench/data/diary/2026-02-01.md']);
  expect(await app.text('[data-path="memory/diary/2026-03-04.md"]')).toMatch(/3月4日 · 6 B/);
  await app.waitForText(/memory\/diary[^]*3月4日[^]*memory_bench\/data\/diary[^]*2月1日/, byId('overview-folders'));
  await pick(app, 'file-options', '按名称');
  await click(app, 'tab-prompts');
  await expectRows(app, ['memory_bench/server/prompts/persona.txt', 'prompts/tone.md']);
  await app.waitForText('2 份提示词', byId('overview'));
});

test('the tree unfolds, filters and flattens, from the keyboard too', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a/b/深处.md': '', 'a/one.md': '', 'top.md': '' }) });
  await expectRows(app, ['a', 'top.md']);
  await click(app, 'name-filter');
  await app.page.keys('ArrowDown');
  await app.page.keys('ArrowRight');
  await expectRows(app, ['a', 'a/b', 'a/one.md', 'top.md']);
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await app.page.keys(key);
  await eventually(async () => expect(await row(app, 'a/one.md').getAttribute('aria-selected')).toBe('true'));

  await pick(app, 'file-options', '包含子文件夹');
  await expectRows(app, ['a/b/深处.md', 'a/one.md', 'top.md']);
  await app.page.$(byId('name-filter')).addValue('深');
  await expectRows(app, ['a/b/深处.md']);
});

test('a folder can be searched by itself, and made a tab that is remembered', async () => {
  let app = await launch({ workspace: makeWorkspace({ 'docs/a.md': '焦虑', 'b.md': '焦虑' }) });
  await row(app, 'docs').click({ button: 'right' });
  await choose(app, '添加为标签页');
  await searchFor(app, '焦虑');
  await app.waitForText(/docs\s+1/, byId('tab-docs'));

  app = await app.restart();
  await click(app, 'tab-docs');
  await expectRows(app, ['docs/a.md']);
  await app.page.keys('Delete');
  await app.waitForNone(byId('tab-docs'));
  await row(app, 'docs').click({ button: 'right' });
  await choose(app, '在此文件夹中搜索');
  await eventually(async () => expect(await app.page.$(byId('query')).isFocused()).toBe(true));
  await searchFor(app, '焦虑');
  expect([await total(app), await app.text(byId('chip'))]).toEqual([1, expect.stringContaining('docs')]);
});

test('the results and the file list follow the disk without losing their place', async () => {
  const notes = Array.from({ length: 300 }, (_, n) => [`note-${100 + n}.md`, '焦虑\n']);
  const workspace = makeWorkspace(Object.fromEntries(notes));
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await row(app, 'note-100.md').waitForExist();
  await app.page.$(byId('file-tree')).execute((tree) => tree.scrollTo(0, 4000));
  await eventually(async () => expect((await rowsInView(app))[0]).toBe('note-200.md'));

  writeFiles(workspace, { 'a.md': '焦虑\n焦虑\n', 'b.md': '焦虑\n', 'note-201b.md': '', 'chat_history/a.json': '[]' });
  fs.rmSync(path.join(workspace, 'note-202.md'));
  await app.waitForText('302 条匹配', byId('totals'));
  await app.page.$(byId('tab-conversations')).waitForExist();
  await eventually(async () =>
    expect((await rowsInView(app)).slice(0, 4)).toEqual(['note-200.md', 'note-201.md', 'note-201b.md', 'note-203.md']),
  );
});

test('files that did not decode are listed, and a chosen encoding is previewed, honoured and remembered', async () => {
  const files = { 'a.md': GBK[0], 'b.md': GBK[1], 'c.md': GBK[1], 'photo.png': '\0', 'new.md': '焦虑' };
  let app = await launch({ workspace: makeWorkspace(files) });
  await searchFor(app, '焦虑');
  await app.waitForText('4 个文件未能完整搜索', byId('skipped'));
  await click(app, 'skipped');
  await app.waitForText(/photo\.png\s+不是文本文件/, byId('skipped-file'));
  expect(await app.violations()).toEqual([]);

  await choose(app, '选择文字编码');
  const preview = () => app.page.$(byId('preview')).getValue();
  await eventually(async () => expect(await preview()).toBe('好焦虑'));
  expect(await app.violations()).toEqual([]);
  await choose(app, 'Shift_JIS');
  expect(await preview()).not.toBe('好焦虑');
  await choose(app, 'GB18030');
  await click(app, 'use-for-one');
  await app.waitForText('2 条匹配', byId('totals'));

  await pick(app, 'skipped', '选择文字编码');
  await choose(app, '用于所有适合的文件');
  await app.waitForText('4 条匹配', byId('totals'));
  app = await app.restart();
  await searchFor(app, '焦虑');
  expect(await total(app)).toBe(4);
});

test('the name filter finds folders, and a double click on a file is one step', async () => {
  const app = await launch({
    workspace: makeWorkspace({ 'a/日记/one.md': '一', 'a/日记/two.md': '二', 'top.md': '' }),
  });
  await fill(app, byId('name-filter'), '日记');
  await expectRows(app, ['a/日记']);
  await row(app, 'a/日记').click();
  await expectRows(app, ['a', 'a/日记', 'a/日记/one.md', 'a/日记/two.md', 'top.md']);
  await row(app, 'a/日记/one.md').click();
  await row(app, 'a/日记/two.md').doubleClick();
  await app.page.$('button[aria-label^="后退"]').click();
  await eventually(async () => expect(await row(app, 'a/日记/one.md').getAttribute('aria-selected')).toBe('true'));
});

test('a file that is pressed while the list is being filtered opens on release', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': '甲', 'b.txt': '乙' }) });
  const origin = await app.page.$(`${byId('file-tree')} [data-path="a.txt"]`).getElement();
  await app.page.action('pointer', { id: 'mouse' }).move({ origin }).down().perform(true);
  await app.page.$(byId('name-filter')).execute((field) => {
    field.focus();
    document.execCommand('insertText', false, 'a');
  });
  await app.waitForNone(`${byId('file-tree')} [data-path="b.txt"]`);
  await app.page.action('pointer', { id: 'mouse' }).up().perform();
  await app.waitForText('甲', byId('content'));
});
