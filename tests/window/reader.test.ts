// The reader: moving through a file, between files, and files that are large, broken or private.

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { clickFile, CURRENT, isInView, openFile, openMatch, reading, showAs, step } from './reader-steps.ts';
import { byId, click, eventually, pick, searchFor } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace } from './support/index.ts';

const CONTENT = byId('content');

const topOf = async (app: App, selector: string) =>
  Number(await app.page.$(selector).execute((item) => item.getBoundingClientRect().top));

test('a diary’s link leads to its heading, and back and forward return to the same places', async () => {
  const wiki = `# 生活\n\n${'一段话。\n\n'.repeat(60)}## 夜跑\n\n五圈。\n\n${'另一段。\n\n'.repeat(60)}## 做饭\n`;
  const app = await launch({ workspace: sampleWorkspace({ 'memory/wiki/life.md': wiki }) });
  await openFile(app, 'memory/diary/2026-03-04.md');
  await app.page.$(`${CONTENT} [role="link"]`).click();
  await reading(app, { path: 'memory/wiki/life.md', view: 'prose' });
  expect(await app.text(CURRENT)).toContain('夜跑');
  expect(await isInView(app, CURRENT)).toBe(true);

  await pick(app, 'outline', '做饭');
  await eventually(async () =>
    expect([(await app.text(CURRENT)).trim(), await isInView(app, CURRENT)]).toEqual(['做饭', true]),
  );
  const place = await topOf(app, CURRENT);
  await app.page.keys(['Alt', 'ArrowLeft']);
  await reading(app, { path: 'memory/diary/2026-03-04.md' });
  await click(app, 'forward');
  await reading(app, { path: 'memory/wiki/life.md' });
  expect(await topOf(app, CURRENT)).toBeCloseTo(place, 0);

  await click(app, 'back');
  await app.page.$(`${byId('previous-day')}:enabled`).click();
  await reading(app, { path: 'memory/diary/2026-03-01.md' });
  expect(await app.page.$(byId('forward')).isEnabled()).toBe(false);
});

test('a long file opens at its last match, and scrolls from page to page without a jump', async () => {
  const record = (n: number) => JSON.stringify({ role: 'user', content: n === 3 || n === 59_000 ? '焦虑' : '平静' });
  const text = Array.from({ length: 60_000 }, (_, i) => record(i + 1)).join('\n');
  const app = await launch({ workspace: makeWorkspace({ 'log.jsonl': text }) });
  await searchFor(app, '焦虑');
  await openMatch(app);
  await showAs(app, 'table');
  await step(app, 'previous', '2 / 2');
  await reading(app, { view: 'table', line: 59_000 });
  expect(await isInView(app, `${CURRENT} mark`)).toBe(true);
  expect((await app.page.$$('[data-item]').getElements()).length).toBeLessThan(300);

  const firstLines = await app.page.execute(async (css) => {
    const pane = document.querySelector(css) as HTMLElement;
    const seen: number[] = [];
    for (let turn = 0; turn < 30; turn++) {
      pane.scrollTop -= 300;
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      while (pane.closest('[aria-busy="true"]'));
      const { top } = pane.getBoundingClientRect();
      const rows = Array.from(pane.querySelectorAll('[data-item]'));
      seen.push(Number(rows.find((row) => row.getBoundingClientRect().top >= top)?.getAttribute('data-line')));
    }
    return seen;
  }, CONTENT);
  const moves = firstLines.slice(1).map((line, i) => (firstLines[i] ?? 0) - line);
  expect(Math.min(...moves)).toBeGreaterThan(5);
  expect(Math.max(...moves) - Math.min(...moves)).toBeLessThanOrEqual(1);

  await app.page.$(CONTENT).execute((pane) => pane.focus());
  await app.page.keys('End');
  await eventually(async () => expect(await isInView(app, '[data-item][data-line="60000"]')).toBe(true));
  await app.page.keys('Home');
  await eventually(async () => expect(await isInView(app, '[data-item][data-line="1"]')).toBe(true));
});

test('each match in a line of a million characters can be reached', async () => {
  const filler = '平静的一天'.repeat(100_000);
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': `${filler}焦虑甲${filler}焦虑乙` }) });
  await searchFor(app, '焦虑');
  await openMatch(app);
  for (const words of ['焦虑甲', '焦虑乙']) {
    await app.waitForText(words, CURRENT);
    await eventually(async () => expect(await isInView(app, `${CURRENT} mark`)).toBe(true));
    await click(app, 'later-match');
  }
});

test('the place is kept through an edit above it, an empty file, a change of view, and a rewrite', async () => {
  const diary = (above: number) =>
    `${Array.from({ length: above }, (_, i) => `早些的焦虑 ${i}。\n\n`).join('')}今天很焦虑。\n\n${'后来。\n\n'.repeat(400)}`;
  const workspace = makeWorkspace({
    'a.md': diary(0).replace('今天', `${'开头。\n\n'.repeat(200)}今天`),
    'b.md': '别的',
  });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await openMatch(app);
  const place = await topOf(app, CURRENT);
  async function expectKept(line: number) {
    await reading(app, { path: 'a.md', line });
    expect(await app.text(CURRENT)).toContain('今天很焦虑');
    expect(Math.abs((await topOf(app, CURRENT)) - place)).toBeLessThan(2);
  }

  fs.writeFileSync(`${workspace}/a.md`, diary(30));
  await expectKept(61);
  fs.writeFileSync(`${workspace}/a.md`, '');
  await app.page.$(byId('empty-file')).waitForExist();
  fs.writeFileSync(`${workspace}/a.md`, diary(40));
  await expectKept(81);
  for (const view of ['plain', 'prose']) {
    await showAs(app, view);
    await expectKept(81);
  }
  await openFile(app, 'b.md');
  fs.writeFileSync(`${workspace}/a.md`, diary(50));
  await click(app, 'back');
  await expectKept(101);
});

test('a click on a heading sorts a table, and a third puts it back', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.csv': '名,分\n甲,9\n乙,10\n丙,2' }) });
  await openFile(app, 'a.csv');
  for (const order of [/丙[^]*甲[^]*乙/, /乙[^]*甲[^]*丙/, /甲[^]*乙[^]*丙/]) {
    await click(app, 'sort-1');
    await app.waitForText(order, CONTENT);
  }
});

test('the workspace’s own pictures are shown and no others, and a dead link warns', async () => {
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30"/>';
  const text = '![](img/a.svg)\n\n![远](https://example.invalid/b.png)\n\n[没有](./gone)';
  const app = await launch({
    workspace: makeWorkspace({ 'a.md': text, 'img/a.svg': drawing, 'other/gone.md': '别人的' }),
  });
  await openFile(app, 'a.md');
  const widths = () => app.page.execute(() => Array.from(document.images, (image) => image.naturalWidth));
  await eventually(async () => expect(await widths()).toEqual([40]));
  await app.page.$(`${CONTENT} [role="link"]`).click();
  await app.waitForText('找不到', `${byId('notice')}.warning`);
});

test('the next chapter is one click away, and a double click needs Back once', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'ch01.md': '# 一', 'ch02.md': '# 二', 'ch03.md': '# 三' }) });
  await openFile(app, 'ch01.md');
  await click(app, 'next-chapter');
  await reading(app, { path: 'ch02.md' });
  await openFile(app, 'ch03.md');
  await openFile(app, 'ch03.md');
  await click(app, 'back');
  await reading(app, { path: 'ch02.md' });
});

test('code has syntax colours under its marks', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.py': 'def f():\n    return """😀\n好焦虑"""\n' }) });
  await searchFor(app, '焦虑');
  await openMatch(app);
  await app.waitForText('def\nreturn', `${CONTENT} .keyword`);
  expect(await app.text(`${CONTENT} .string mark`)).toBe('焦虑');
});

test('a half-written file shows what it has, and the rest once it is finished', async () => {
  const start = '[\n{"role": "user", "content": "在吗"},\n{"role": "ai", "content": "在';
  const workspace = makeWorkspace({ 'a.json': start });
  const app = await launch({ workspace });
  await openFile(app, 'a.json');
  expect(await app.text('[data-item="message"]')).toContain('在吗');
  expect(await app.text(byId('fault'))).toContain('第 3 行');
  await showAs(app, 'plain');
  expect(await app.text(CONTENT)).toContain('"content": "在吗"');
  await showAs(app, 'chat');

  fs.appendFileSync(`${workspace}/a.json`, '的"}\n]');
  await app.waitForText('在的', '[data-item="message"]');
  expect(await app.page.$(byId('fault')).isExisting()).toBe(false);
  fs.rmSync(`${workspace}/a.json`);
  await app.waitForText('已经不在了', byId('unreadable'));
});

test('a private file is not shown', async () => {
  const app = await launch({ workspace: makeWorkspace({ '.env': 'KEY=hunter2', 'a.md': '[钥匙](.env)' }) });
  await openFile(app, 'a.md');
  await app.page.$(`${CONTENT} [role="link"]`).click();
  await app.page.$(byId('unreadable')).waitForExist();
  await openFile(app, 'a.md');
  await clickFile(app, '.env');
  await app.waitForText('无法显示', byId('unreadable'));
  expect(await app.page.getPageSource()).not.toContain('hunter2');
});

test('selected text can be searched for', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.md': '- 想吃**奶油炖菜**了', 'b.md': '想吃奶油炖菜了' }) });
  await openFile(app, 'a.md');
  await app.page.$(`${CONTENT} [data-item]`).execute((item) => getSelection()?.selectAllChildren(item));
  await click(app, 'search-selection');
  await app.waitForText('2 条匹配', byId('totals'));
  expect(await app.page.$(byId('query')).getValue()).toBe('想吃奶油炖菜了');
  await app.waitForText('奶油炖菜', `${CONTENT} mark`);
});

test('the ids and settings around an exported chat are behind Details, unless they match', async () => {
  const records = [
    { user_name: '阿明', chat_metadata: { note_prompt: '雨夜' } },
    { name: '小满', is_user: false, mes: '你醒了？' },
    { name: '阿明', is_user: true, mes: '这是哪里？' },
  ];
  const workspace = makeWorkspace({ 'chat.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });
  const app = await launch({ workspace });
  await openFile(app, 'chat.jsonl');
  expect(await app.text(byId('content'))).toMatch(/^\s*详情\s+小满\s+你醒了/);
  await click(app, 'unfold-details');
  await app.waitForText('note_prompt', byId('content'));
  await click(app, 'unfold-details');
  await searchFor(app, '雨夜');
  await app.waitForText('雨夜', `${byId('content')} mark`);
});
