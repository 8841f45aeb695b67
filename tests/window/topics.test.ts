import { expect, test } from 'vitest';
import { table, view } from './analysis-steps.ts';
import { byId, click, eventually, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace } from './support/index.ts';

/** Two companions. Both talk of the library all along; in March one worries about an interview, and one bakes. */
function twoCompanions(): string {
  const agent = (id: string, display: string) =>
    JSON.stringify({ record_type: 'entity', entity_id: `agent:${id}`, entity_type: 'Agent', props: { display } });
  const files: Record<string, string> = {
    'memory_bench/data/claims/compiled/entities.jsonl': `${agent('xiaoman', '小满')}\n${agent('aqing', '阿青')}\n`,
  };
  const chat = (...said: string[]) =>
    JSON.stringify([
      { role: 'human', content: '今天去图书馆了。' },
      ...said.map((content) => ({ role: 'ai', content })),
    ]);
  for (const day of ['11', '12', '13', '14', '15', '16', '17', '18']) {
    files[`chat_history/xiaoman/2026-02-${day}.json`] = chat('[开心]图书馆很安静。');
    files[`chat_history/xiaoman/2026-03-${day}.json`] = chat('[开心]图书馆很安静。', '[担忧]面试的时候，面试官呢？');
    files[`chat_history/aqing/2026-02-${day}.json`] = chat('[平静]嗯。');
    files[`chat_history/aqing/2026-03-${day}.json`] = chat('[平静]我在烤蛋糕。');
  }
  return makeWorkspace(files);
}

const word = (list: string, text: string) => `${byId(`topics-${list}`)} [data-word="${text}"]`;
const hasTotal = (app: App, matches: number) => eventually(async () => expect(await total(app)).toBe(matches));

test('what we talked about this month and not before is shown, and a word leads to its mentions', async () => {
  const app = await launch({ workspace: twoCompanions() });
  await click(app, 'tab-conversations');
  await app.waitForText(/面试\s+16/, word('rising', '面试'));
  await app.waitForText('2026年3月', byId('topics-month'));
  await app.waitForText('图书馆', byId('topics-frequent'));
  expect(await app.text(byId('topics-rising'))).not.toContain('图书馆');
  expect(await app.violations()).toEqual([]);

  await app.page.$(word('rising', '面试')).click();
  await hasTotal(app, 8);
  await app.page.keys(['Alt', 'ArrowLeft']);
  await pick(app, 'topics-month', '2026年2月');
  await app.waitForText(/图书馆\s+24/, byId('topics-frequent'));
  await app.waitForNone(word('frequent', '面试'));
});

test('two companions differ in their topics, in a word, and in their moods', async () => {
  const app = await launch({ workspace: twoCompanions(), language: 'en' });
  await pick(app, 'companion-filter', '阿青');
  await app.waitForText('蛋糕', byId('topics-frequent'));
  await pick(app, 'companion-filter', '小满');
  await app.waitForText('面试', byId('topics-frequent'));
  expect(await app.text(byId('topics-frequent'))).not.toContain('蛋糕');

  await click(app, 'analysis');
  await view(app, 'emotion');
  await eventually(async () => expect((await table(app)).join(' ')).toBe('开心,16 担忧,8 No emotion,16'));
  await app.page.$(`${byId('analysis-table')} tbody tr:nth-child(2) button`).click();
  await hasTotal(app, 8);
  await app.page.keys(['Alt', 'ArrowLeft']);

  await pick(app, 'companion-filter', 'All companions');
  await searchFor(app, '图书馆');
  await click(app, 'analysis');
  await view(app, 'companion');
  await eventually(async () => expect((await table(app)).join(' ')).toBe('小满,32,32 阿青,16,16'));
  await app.waitForText('安静', byId('topics-company'));
  expect(await app.violations()).toEqual([]);
});

test('her moods are charted over time with no query at all', async () => {
  const app = await launch({ workspace: twoCompanions(), language: 'en' });
  await click(app, 'topics-moods');
  await pick(app, 'interval', 'By month');
  await app.waitForText(/平静\s+开心\s+担忧/, byId('analysis-table'));
  await eventually(async () => expect((await table(app)).join(' ')).toBe('Feb 2026,8,8,0 Mar 2026,8,8,8'));
  expect(await app.violations()).toEqual([]);
});

test('a long look for topics shows its progress, and can be stopped', async () => {
  const long = '今天在图书馆写论文，晚上和朋友去操场跑步。'.repeat(20) + '\n';
  const app = await launch({ workspace: makeWorkspace({ 'long.txt': long.repeat(20_000) }), language: 'en' });
  await app.page.$(`${byId('topics-progress')} [aria-valuenow]`).waitForExist({ timeout: 60_000 });
  await click(app, 'topics-stop');
  await app.waitForText('Find topics again', byId('topics'));
});
