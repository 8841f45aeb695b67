// Quotes: from a star to the weekly report, and to a colleague.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveAs } from './analysis-steps.ts';
import { byId, choose, click, eventually, fill, pick, searchFor } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace, temporaryFolder, writeFiles } from './support/index.ts';

const KEPT = `${byId('star')}[data-kept="true"]`;
const texts = async (app: App) => (await app.text(byId('quote-text'))).split('\n').filter(Boolean);

/** Clicks the star of the first match that has these words. */
async function star(app: App, words: string): Promise<void> {
  await searchFor(app, words);
  await app.page.$(byId('match')).moveTo();
  await app.page.$(`${byId('match')} ${byId('star')}`).click();
  await app.page.$(`${byId('match')} ${KEPT}`).waitForExist();
}

async function pasted(app: App): Promise<string> {
  await app.waitForText('已复制', byId('notice'));
  await click(app, 'quote-note');
  await app.page.execute(() => {
    const keep = (event: ClipboardEvent) => {
      document.body.dataset.pasted = event.clipboardData?.getData('text/plain');
      event.preventDefault();
    };
    addEventListener('paste', keep, { capture: true, once: true });
  });
  await app.page.keys(['Control', 'v']);
  return (await app.page.$('body').getAttribute('data-pasted')) ?? '';
}

function importFile(app: App, file: string): void {
  const xdotool = (...args: string[]) => app.desktop.run('xdotool', ...args);
  const dialog = xdotool('search', '--sync', '--onlyvisible', '--name', '^Import quotes$');
  xdotool('windowfocus', '--sync', dialog, 'sleep', '0.5', 'key', 'ctrl+l');
  xdotool('type', '--delay', '20', file);
  xdotool('sleep', '0.5', 'key', 'Return');
}

test('put these five quotes, with my notes, in the weekly report', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await app.waitForText('日记');
  expect(await app.page.$(byId('quotes')).isExisting()).toBe(false);
  for (const words of ['吃得很好，睡得不好', '焦虑得胃疼', '一闭眼就开始', '每周在天文馆值三个晚班', '说朝南']) {
    await star(app, words);
  }
  expect(await app.page.$('section.reader').isExisting()).toBe(false);

  await app.page.$(`${byId('match')} ${KEPT}`).click();
  await click(app, 'mark-unsure');
  await fill(app, byId('quote-note'), '第二章说的是朝北');
  expect(await app.violations()).toEqual([]);
  await click(app, 'quote-done');
  // The chapter, its raw form and its events all have the line.
  await eventually(async () => expect(await app.page.$$(`${KEPT}[data-mark="unsure"]`).length).toBeGreaterThan(1));

  await click(app, 'quotes');
  await eventually(async () => expect(await texts(app)).toHaveLength(5));
  await app.page.$(`${byId('quote')}:last-child ${byId('quote-menu')}`).click();
  await choose(app, '移到最前');
  await eventually(async () => expect((await texts(app))[0]).toContain('说朝南'));
  expect(await app.violations()).toEqual([]);
  await click(app, 'copy-quotes');
  const report = (await pasted(app)).split('\n\n');
  expect(report).toHaveLength(5);
  expect(report[0]).toBe(
    '“我爸连宿舍都替我去看过了，说朝南。” — 青禾，ch05《两张车票》（存疑）\n备注：第二章说的是朝北',
  );

  await click(app, 'quote-source');
  await app.page.$(`.reader ${KEPT}`).waitForExist();
  await fill(app, byId('quotes-query'), '朝北');
  await eventually(async () => expect(await texts(app)).toHaveLength(1));
});

test('a quote outlasts a kill, a move and its source, and is hidden while its file is private', async () => {
  const workspace = makeWorkspace({
    'a.md': '早。\n今天喝了茉莉花茶。\n晚。',
    'b.md': '信里写着一个秘密。',
    'c.md': '别的',
  });
  const first = await launch({ workspace });
  await star(first, '茉莉');
  await star(first, '秘密');
  await first.kill();
  const moved = `${workspace}-moved`;
  fs.renameSync(workspace, moved);
  const app = await first.restart({ workspace: moved });

  await searchFor(app, '秘密');
  await app.page.$('[role="treeitem"][data-path="b.md"]').click({ button: 'right' });
  await choose(app, '设为私密');
  await click(app, 'quotes');
  await app.waitForText('1 条来自私密文件', byId('quotes-hidden'));
  await eventually(async () => expect(await texts(app)).toEqual(['今天喝了茉莉花茶。']));

  writeFiles(moved, { 'a.md': '早。\n今天喝了桂花茶。\n晚。' });
  await app.waitForText('现在是：今天喝了桂花茶。', byId('quote-now'));
  fs.rmSync(path.join(moved, 'a.md'));
  await app.waitForText('找不到原文', byId('quote-state'));

  await pick(app, 'quote-menu', '取消摘录');
  await app.waitForText('还是空的', byId('no-quotes'));
  await app.page.$(`//*[@data-testid="notice"][contains(., "已取消摘录")]//*[@data-testid="undo"]`).click();
  await eventually(async () => expect(await texts(app)).toEqual(['今天喝了茉莉花茶。']));
});

test('a named list goes to Word, and to a colleague who has no quotes yet', async () => {
  const [files, folder] = [{ 'a.md': '今天喝了茉莉花茶。' }, temporaryFolder()];
  const app = await launch({ workspace: makeWorkspace(files), language: 'en' });
  await star(app, '茉莉');
  await click(app, 'quotes');
  await pick(app, 'quote-lists', 'Rename');
  await fill(app, byId('list-name'), 'Week 10');
  await app.page.keys('Enter');
  await app.waitForText('Week 10', byId('quote-lists'));
  for (const [format, name] of [
    ['Word', 'week.docx'],
    ['For a colleague', 'week.json'],
  ] as const) {
    await pick(app, 'export-quotes', format);
    saveAs(app, path.join(folder, name));
    await app.waitForText(`Exported 1 quote to ${name}`);
  }
  expect(fs.readFileSync(path.join(folder, 'week.docx'), 'latin1')).toMatch(/^PK.*word\/document\.xml/s);
  await app.kill();

  const colleague = await launch({ workspace: makeWorkspace(files), language: 'en' });
  writeFiles(folder, { 'other.json': '{}' });
  for (const [name, said] of [
    ['other.json', 'other.json is not a file of quotes'],
    ['week.json', 'Imported 1 quote.'],
    ['week.json', 'You already had 1.'],
  ] as const) {
    await pick(colleague, 'workspace-menu', 'Import');
    importFile(colleague, path.join(folder, name));
    await colleague.waitForText(said);
  }
  await colleague.waitForText(/Week 10\s+1/, byId('quote-lists'));
  expect(await texts(colleague)).toEqual(['今天喝了茉莉花茶。']);
});
