// The result list: what its rows show, and how the user moves through them.

import { expect, test } from 'vitest';
import { CURRENT, isInView, openMatch, reading } from './reader-steps.ts';
import { addCondition, byId, click, eventually, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace, writeFiles } from './support/index.ts';

const ROWS = `${byId('match')}, ${byId('context-line')}`;

const OPEN = `${byId('match')}[aria-selected="true"]`;

const RECALLING = JSON.stringify({
  role: 'user',
  content: `__upb_v1:${JSON.stringify({ v: 1, user_text: '早', memory_context: { full: '她有些焦虑' } })}`,
});

const numbered = (count: number, line: (n: number) => string) =>
  Array.from({ length: count }, (_, i) => `${line(i + 1)}\n`).join('');

function lines(app: App, selector = ROWS): Promise<number[]> {
  return app.page.execute(
    (css) => Array.from(document.querySelectorAll(css), (row) => Number(row.getAttribute('data-line'))),
    selector,
  );
}

/** What is on the clipboard, found by pasting it. */
async function clipboard(app: App): Promise<string> {
  await app.page.execute(() => {
    const keep = (event: ClipboardEvent) => {
      document.title = event.clipboardData?.getData('text/plain') ?? '';
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener('paste', keep, { capture: true, once: true });
  });
  await click(app, 'query');
  await app.page.keys(['Control', 'v']);
  return app.page.getTitle();
}

test('matches are grouped by file, with each condition marked in its own colour after any character', async () => {
  const workspace = makeWorkspace({ 'a.md': '😀𠮷焦虑😀紧张\n无关\n还是焦虑', 'notes/b.md': '好焦虑' });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await addCondition(app, '或者包含', '紧张');
  await app.waitForText('紧张', `${byId('results')} mark[data-term="1"]`);
  expect(await app.text(`${byId('results')} mark[data-term="0"]`)).toBe('焦虑\n焦虑\n焦虑');
  expect((await app.text(byId('result-file'))).trim().split(/\s+/)).toEqual(['a.md', '2', 'b.md', 'notes', '1']);

  await click(app, 'fold');
  await eventually(async () => expect(await lines(app, byId('match'))).toEqual([1]));
  await click(app, 'fold');
  await eventually(async () => expect(await lines(app, byId('match'))).toEqual([1, 3, 1]));
});

test('context can be widened, and where it overlaps a line is shown once', async () => {
  const text = numbered(30, (n) => ([5, 8, 20].includes(n) ? '焦虑' : '平静'));
  const app = await launch({ workspace: makeWorkspace({ 'a.md': text }), size: [1280, 800] });
  await searchFor(app, '焦虑');
  await pick(app, 'context', '2');
  await eventually(async () => expect(await lines(app)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 18, 19, 20, 21, 22]));
});

test('more is shown down to the last of 10,000 matches, of which only those in view are drawn', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': numbered(10_000, (n) => `第 ${n} 次焦虑`) }) });
  await searchFor(app, '焦虑');
  expect(await app.text(byId('shown'))).toBe('显示 100 条，共 10,000 条');
  await click(app, 'show-more');
  await app.waitForText('显示 200 条', byId('shown'));
  await click(app, 'show-many');
  await app.waitForText('显示 10,000 条', byId('shown'));

  await openMatch(app);
  await app.page.keys('End');
  await reading(app, { line: 10_000 });
  await eventually(async () => expect(await isInView(app, '[data-line="10000"]', 'results')).toBe(true));
  expect((await lines(app)).length).toBeLessThan(60);
  expect(await app.text(byId('match-position'))).toBe('10,000 / 10,000');
});

test('a change on disk reaches the list and the reader, and both keep their place', async () => {
  const text = numbered(400, (n) => `第 ${n} 次焦虑`);
  const workspace = makeWorkspace({ 'b.txt': text });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await click(app, 'show-more');
  await app.waitForText('显示 200 条', byId('shown'));
  await openMatch(app);
  for (let page = 0; page < 15; page++) await app.page.keys('PageDown');
  await reading(app, { line: 151 });
  const row = `${byId('match')}[data-line="151"]`;
  const tops = () =>
    app.page.execute(
      (all) => all.map((css) => document.querySelector(css)?.getBoundingClientRect().top),
      [row, CURRENT],
    );
  await eventually(async () => expect(await isInView(app, row, 'results')).toBe(true));
  const before = await tops();

  writeFiles(workspace, { 'a.txt': numbered(7, () => '新的焦虑'), 'b.txt': `${text}又一次焦虑\n` });
  await eventually(async () => expect(await total(app)).toBe(408));
  await app.waitForText('151 / 401', byId('match-position'));
  await eventually(async () => expect(await tops()).toEqual(before));
});

test('an edit above the open match, and a flood of matches before it, leave its row selected and in view', async () => {
  const text = numbered(60, (n) => `第 ${n} 次焦虑`);
  const workspace = makeWorkspace({ 'b.txt': text });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await app.page.$(`${byId('match')}[data-line="5"]`).click();
  await app.waitForText('第 5 次焦虑', OPEN);

  writeFiles(workspace, { 'a.txt': numbered(3000, (n) => `新的焦虑 ${n}`), 'b.txt': `新的一段\n\n${text}` });
  await eventually(async () => expect(await lines(app, OPEN)).toEqual([7]));
  await eventually(async () => expect(await isInView(app, OPEN, 'results')).toBe(true));
  expect(await total(app)).toBe(3060);
});

test('what was reached past a folded file stays through a change of context and an edit elsewhere', async () => {
  const workspace = makeWorkspace({ 'a.txt': numbered(500, (n) => `${n} 焦虑`), 'b.txt': '之前\n后来的焦虑\n' });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await click(app, 'fold');
  await click(app, 'show-more');
  await app.waitForText('之前', byId('context-line'));
  await pick(app, 'context', '只显示匹配');
  await eventually(async () => expect(await lines(app)).toEqual([2]));

  writeFiles(workspace, { '0.txt': '最早的焦虑' });
  await eventually(async () => expect(await lines(app)).toEqual([1, 2]));
  await app.page.$(`[data-path="a.txt"] ${byId('fold')}`).click();
  await eventually(async () => expect((await lines(app)).slice(0, 3)).toEqual([1, 1, 2]));
});

test('Back, and leaving the analysis, return to the same rows', async () => {
  const workspace = makeWorkspace({ 'a.txt': numbered(300, (n) => `第 ${n} 次焦虑`), 'b.jsonl': RECALLING });
  const app = await launch({ workspace });
  await searchFor(app, '焦虑');
  await click(app, 'show-more');
  await app.waitForText('显示 200 条', byId('shown'));
  await app.page.$(byId('results')).execute((list) => list.focus());
  await app.page.keys('End');
  await app.page.$(`${byId('results')}[data-shown="300"]`).waitForExist();
  const far = () => eventually(async () => expect(await isInView(app, '[data-line="197"]', 'results')).toBe(true));
  await far();

  await click(app, 'left-out-context');
  await app.waitForText('她有些焦虑', byId('match'));
  await click(app, 'results-back');
  await far();
  await click(app, 'analysis');
  await app.page.$(byId('analysis-view')).waitForExist();
  await click(app, 'analysis');
  await far();
});

test('everything about one topic reads as a story, each fact once', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await searchFor(app, '奶油炖菜');
  const withCopies = await total(app);
  await pick(app, 'sort', '按故事顺序');
  await app.waitForText(/另有 \d+ 份副本/, byId('copies-of'));
  expect(await total(app)).toBeLessThan(withCopies);
  expect(await app.page.$(byId('result-file')).getAttribute('data-path')).toMatch(/ch\d+/);
  await pick(app, 'sort', '正文优先');
  await eventually(async () => expect(await total(app)).toBe(withCopies));
});

test('in the smallest window several matches fit beside an open file, and the buttons keep their words', async () => {
  const diary = numbered(40, (n) => `第 ${n} 次焦虑`);
  const app = await launch({ workspace: makeWorkspace({ 'diary/2026-03-04.md': diary }), size: [880, 540] });
  await searchFor(app, '焦虑');
  await openMatch(app);
  expect(await isInView(app, `${byId('match')}[data-line="8"]`, 'results')).toBe(true);
  for (const [testid, words] of Object.entries({ sort: '排序', analysis: '分析', export: '导出' }))
    expect(await app.text(byId(testid))).toContain(words);
});

test('the keyboard alone opens, steps, copies, folds and closes', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': '一焦虑\n\n二 焦虑\n', 'b.txt': '三焦虑' }) });
  await searchFor(app, '焦虑');
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await app.page.keys(key);
  await reading(app, { path: 'a.txt', line: 1 });
  await app.page.keys('F3');
  await reading(app, { line: 3 });
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown']) await app.page.keys(key);
  await reading(app, { path: 'b.txt', line: 1 });

  await app.page.keys(['Control', 'c']);
  await app.waitForText('已复制');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Escape']) await app.page.keys(key);
  await app.waitForNone(byId('reader'));
  expect(await lines(app)).toEqual([1, 3]);
  expect(await clipboard(app)).toBe('三焦虑');
});

test('a message is listed with its speaker and local time, and its raw line is one click away', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await searchFor(app, '一闭眼就开始');
  await app.waitForText(/3月4日 00:41\s*角色 下午有模拟面试/, byId('match'));
  expect(await app.text(byId('context-line'))).toMatch(/用户 都过了十二点了/);
  await app.page.$(byId('match')).moveTo();
  await click(app, 'raw-line');
  await reading(app, { view: 'plain', line: 9 });
  expect(await app.text(CURRENT)).toContain('"content": "下午有模拟面试');
});
