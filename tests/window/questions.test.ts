// What lab members ask of their data, answered by clicking through the sample.

import { expect, test } from 'vitest';
import { CURRENT, isInView, openFile, openMatch, reading } from './reader-steps.ts';
import { byId, click, eventually, pick, searchFor, total } from './steps.ts';
import { launch, makeWorkspace, sampleWorkspace } from './support/index.ts';

const CLAIMS = 'memory_bench/data/claims/by_conv';
const NORM = 'memory_bench/data/source/norm';

test('which chapter does a claim come from, and what else was drawn from it?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), size: [1280, 800] });
  await searchFor(app, 'claim:FAVORITE_WORK|reading|agent:qinghe|work:呼兰河传');
  await openMatch(app);
  await app.page.$(`${CURRENT} ${byId('trace')}`).click();
  await app.waitForText('最喜欢的书是萧红的《呼兰河传》', byId('trail-memory'));
  expect(await app.text(byId('trail-source'))).toMatch(/^ch03 /);
  expect(await app.text(byId('trails'))).toContain('推测');

  await click(app, 'trail-source');
  await reading(app, { path: `${NORM}/ch03_lighthouse.norm.md`, view: 'chat' });
  expect(await app.text(CURRENT)).toContain('呼兰河传');
  expect(await app.text(byId('guessing'))).toContain('推测');
  await click(app, 'show-drawn');
  await app.waitForText(/喜欢的作家 萧红[^]*记忆 .*\s*.*脱水住院/, byId('drawn'));

  await click(app, 'back');
  await reading(app, { path: `${CLAIMS}/ch03.jsonl` });
  await click(app, 'trail-memory');
  await reading(app, { path: 'memory_bench/logs/replay_mem0/export_20260328_131000.jsonl', view: 'cards' });
  expect(await app.text(CURRENT)).toContain('最喜欢的书是萧红的《呼兰河传》');
});

test('a claim whose chapter is gone says so', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await openFile(app, `${CLAIMS}/ch00.jsonl`);
  await click(app, 'trace');
  await app.waitForText('找不到 ch00', byId('dangling'));
});

test('what did only she say about 奶油炖菜?', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await searchFor(app, '奶油炖菜');
  await click(app, 'tab-chapters');
  await pick(app, 'speaker-filter', '角色');
  await eventually(async () => expect(await total(app)).toBe(2));
  expect(await app.text(`${byId('match')} .speaker`)).toBe('青禾\n青禾');

  await openMatch(app);
  expect(await app.text(byId('match-position'))).toBe('1 / 2');
  expect(await app.text(`${byId('content')} [data-speaker="character"] mark`)).toBe('奶油炖菜\n奶油炖菜');
  expect(await app.text(`${byId('content')} [data-speaker="user"] mark`)).toBe('');
});

test('in which chapter does she first talk about her 小说?', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await searchFor(app, '小说');
  await click(app, 'tab-chapters');
  await pick(app, 'speaker-filter', '角色');
  await eventually(async () => expect(await total(app)).toBe(4));
  expect(await app.text(byId('result-file'))).toMatch(/^\s*ch03 [^]*ch05 [^]*ch06 /);
  await openMatch(app);
  expect(await app.text(byId('reader-title'))).toMatch(/^ch03 /);
  expect(await app.text(CURRENT)).toContain('我在写小说');
  expect(await isInView(app, CURRENT)).toBe(true);
});

test('what did we say on 4 March, though the files are named by another time zone?', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  await openFile(app, 'memory_bench/conversations/2026-02-25.json');
  await click(app, 'calendar');
  await app.page.$('[aria-label="下个月"]').click();
  await app.page
    .$('[data-calendar-day][data-value="2026-03-04"]:not([data-unavailable], [data-outside-month])')
    .click();
  await reading(app, { path: 'memory_bench/conversations/2026-03-03.json', view: 'chat' });
  await app.waitForText(/3月4日[^]*00:40\s+都过了十二点了[^]*模拟面试怎么样？/, byId('content'));

  await click(app, 'calendar');
  await app.waitForText(/2026-03-03.json[^]*2026-03-04.json[^]*日记\s+2026-03-04.md/, byId('same-day'));
  await app.page.$(`${byId('same-day')}[title$="2026-03-04.json"]`).click();
  await reading(app, { path: 'memory_bench/conversations/2026-03-04.json' });
  await app.page.$(byId('whole-day')).waitForExist();

  await click(app, 'next-day');
  await reading(app, { path: 'memory_bench/conversations/2026-03-04_02.json' });
  expect(await app.text(byId('chat-day'))).toContain('3月5日');
});

test('do her persona, her memory and the story agree on her favourite dish?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), size: [1280, 800] });
  await searchFor(app, '最喜欢的菜');
  const places = {
    prompts: 'memory_bench/server/prompts/emotion/base_persona.txt',
    memory: 'memory_bench/server/memory/MEMORY.md',
    chapters: `${NORM}/ch04_stew.norm.md`,
  };
  for (const [tab, path] of Object.entries(places)) {
    await click(app, `tab-${tab}`);
    await openMatch(app, path);
    expect(await app.text(CURRENT), tab).toContain('奶油炖菜');
  }
});

test('what was she recalling when she gave that answer?', async () => {
  const envelope = { v: 1, user_text: '晚饭吃什么？', memory_context: { full: '她最喜欢奶油炖菜', brief: null } };
  const chat = [
    { role: 'user', content: `__upb_v1:${JSON.stringify(envelope)}`, timestamp: '2026-03-04T18:00:00' },
    { role: 'assistant', content: '[开心]老样子，**炖一锅**吧。', timestamp: '2026-03-04T18:00:05' },
  ];
  const app = await launch({
    workspace: makeWorkspace({ 'data/conversations/2026-03-04.json': JSON.stringify(chat) }),
  });
  await searchFor(app, '炖一锅');
  await openMatch(app);
  expect(await app.text(`${byId('content')} [data-words]`)).toBe('晚饭吃什么？\n老样子，炖一锅吧。');
  expect(await app.text(`${CURRENT} ${byId('emotion')}`)).toBe('开心');
  await click(app, 'unfold-recalled');
  await app.waitForText('她最喜欢奶油炖菜', `${byId('content')} ${byId('context')}`);
});
