import { expect, test } from 'vitest';
import { clickBar, compare, dragTimeline, table, view } from './analysis-steps.ts';
import { byId, click, eventually, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace } from './support/index.ts';

const DIARY = {
  'data/diary/2026-03-02.md': '焦虑，还是焦虑\n开心\n',
  'data/diary/2026-03-03.md': '无事\n',
  'data/diary/2026-03-04.md': '焦虑\n焦虑\n',
  'data/diary/2026-03-05.md': `焦虑\n焦虑\n焦虑\n开心\n${'字'.repeat(992)}\n`,
  'data/diary/loose.md': '焦虑\n',
};

const hasTotal = (app: App, lines: number) => eventually(async () => expect(await total(app)).toBe(lines));
const hasTable = (app: App, rows: string[][]) => eventually(async () => expect(await table(app)).toEqual(rows));

test('when she mentioned 焦虑, and whether it is rising, is answered by clicking', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await searchFor(app, '焦虑');
  await click(app, 'tab-diary');
  await app.waitForText('16 条', byId('timeline-readout'));
  await pick(app, 'interval', '按月');
  await app.waitForText('2026年2月', byId('timeline'));
  expect(await app.violations()).toEqual([]);

  await click(app, 'analysis');
  await view(app, 'rate');
  await app.waitForText('总字数', byId('analysis-table'));
  const months = await table(app);
  expect(months.slice(0, 4).map((row) => row.slice(0, 2).join(' '))).toEqual([
    '2025年12月 1',
    '2026年1月 2',
    '2026年2月 4',
    '2026年3月 9',
  ]);
  expect(Number(months[3]?.[3])).toBeGreaterThan(Number(months[0]?.[3]));
  expect(await app.violations()).toEqual([]);

  await view(app, 'lines');
  await app.waitForText('每月的条数');
  await clickBar(app, 0);
  await hasTotal(app, 9);
});

test('how often she talks about 宇宙 counts each chapter once, and says what it left out', async () => {
  const app = await launch({ workspace: sampleWorkspace(), theme: 'dark', size: [1024, 640] });
  await searchFor(app, '宇宙');
  await click(app, 'tab-chapters');
  await hasTotal(app, 12);
  await click(app, 'analysis');
  await app.waitForText(/6 条.*3 个章节/, byId('term'));
  await app.waitForText('已略去 6 条副本', byId('copies'));
  const chapters = await table(app);
  expect(chapters.map(([name]) => name?.slice(0, 4))).toEqual(['ch01', 'ch02', 'ch06']);
  expect(await app.violations()).toEqual([]);

  await click(app, 'include-copies');
  await app.waitForText(/12 条.*3 个章节/, byId('term'));
  await click(app, 'include-copies');
  await hasTable(app, chapters);
  await app.page.$(`${byId('analysis-table')} tbody tr:last-child button`).click();
  await hasTotal(app, Number(chapters[2]?.[1]));
});

test('the timeline filters by a click, a drag or the keyboard, and keeps the other dates in view', async () => {
  const app = await launch({ workspace: makeWorkspace(DIARY), language: 'en' });
  await searchFor(app, '焦虑');
  await app.waitForText('6 matches, 7 mentions', byId('timeline-readout'));
  await app.waitForText(/1 match\s+No date/, byId('timeline-undated'));

  const place = () => app.page.$(byId('timeline-bars')).getLocation();
  const before = { ...(await place()) };
  await dragTimeline(app, 0.9, 0.9);
  await hasTotal(app, 3);
  expect({ ...(await place()) }).toEqual(before);
  await dragTimeline(app, 0.6, 0.1);
  await app.waitForText(/Mar 2.* – Mar 4/, byId('date-filter'));
  await hasTotal(app, 3);

  await app.page.keys('Escape');
  await hasTotal(app, 7);
  await app.page.keys('Home');
  await app.waitForText('1 match, 2 mentions', byId('timeline-readout'));
  await app.page.keys('Enter');
  await hasTotal(app, 1);
  await app.page.keys('End');
  await app.page.keys(['Shift', 'ArrowLeft']);
  await app.page.keys('Enter');
  await hasTotal(app, 5);
  await click(app, 'timeline-undated');
  await hasTotal(app, 1);
});

test('compared terms stand side by side in every breakdown, and a bar leads to its own term', async () => {
  const app = await launch({ workspace: makeWorkspace(DIARY), language: 'en' });
  await searchFor(app, '焦虑');
  await click(app, 'analysis');
  await compare(app, '开心');
  await view(app, 'scope');
  await hasTable(app, [['Diary', '7', '2']]);
  await view(app, 'speaker');
  await app.waitForText('These matches have no speaker');
  await view(app, 'calendar');
  await app.waitForText('leaves out “No date”: 1 match (焦虑)', byId('omissions'));
  expect(await app.violations()).toEqual([]);

  await view(app, 'file');
  await view(app, 'rate');
  await eventually(async () =>
    expect((await table(app)).at(-1)).toEqual(['data/diary/2026-03-05.md', '30.0', '10.0', '1,000']),
  );
  await clickBar(app, 1);
  await app.page.$(`${byId('answer')}[data-query="开心"][data-total="1"]`).waitForExist();
  await app.page.keys(['Alt', 'ArrowLeft']);
  await app.waitForText('Rate by file');
  await app.waitForText(/焦虑[^]*开心/, byId('term'));

  for (const term of ['一', '二', '三', '四']) await compare(app, term);
  await app.waitForNone(byId('compare'));
});

test('the time axis has every month of the text, and the table keeps its heading in view', async () => {
  const days = Array.from({ length: 6 }, (_, month) => `data/diary/2026-0${month + 1}-10.md`);
  const files = Object.fromEntries(days.map((day, month) => [day, month === 1 || month === 2 ? '焦虑' : '无事']));
  const app = await launch({ workspace: makeWorkspace({ ...files, 'a.md': '焦虑\n焦虑' }), language: 'en' });
  await searchFor(app, '焦虑');
  await click(app, 'analysis');
  await pick(app, 'interval', 'By month');
  await eventually(async () => expect((await table(app)).map((row) => row[1]).join('')).toBe('0110002'));
  await pick(app, 'interval', 'By day');
  await app.waitForText('Matches by day');
  await app.page.execute((css) => document.querySelector(css)?.scrollTo(0, 2000), byId('analysis-view'));
  expect(await app.page.$(`${byId('analysis-table')} thead th`).isDisplayed({ withinViewport: true })).toBe(true);

  await app.page.$(`${byId('analysis-table')} tbody tr:last-child button`).click();
  await hasTotal(app, 2);
  await app.page.keys(['Alt', 'ArrowLeft']);
  await app.page.$(`${byId('analysis-table')} tbody tr:last-child`).waitForDisplayed({ withinViewport: true });
});

test('a timeline that comes after an undated search moves no row from under the pointer', async () => {
  const app = await launch({ workspace: makeWorkspace({ ...DIARY, 'a.txt': '雨伞' }), size: [1280, 800] });
  const top = () => app.page.$(byId('results')).getLocation('y');
  await searchFor(app, '雨伞');
  const before = await top();
  await app.page.$(byId('results')).moveTo();
  await app.page.execute(() => {
    document.execCommand('selectAll');
    document.execCommand('insertText', false, '焦虑');
  });
  await app.page.$(byId('timeline-bars')).waitForDisplayed();
  expect(await top()).toBe(before);
  await app.page.$(byId('query')).moveTo();
  await eventually(async () => expect(await top()).toBeGreaterThan(before));
});
