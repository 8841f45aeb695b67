import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveAs } from './analysis-steps.ts';
import { byId, click, eventually, fill, pick, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace, temporaryFolder } from './support/index.ts';

const READER = 'section[aria-label="Reader"]';
const choose = (app: App, value: string) => app.page.$(`input[type="radio"][value="${value}"]`).click();
const rows = (app: App) => app.page.$$(byId('record')).length;

test('what does she remember now, and which of it is contradictory, doubled or out of date?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await click(app, 'holding-memories');
  await eventually(async () => expect(await rows(app)).toBe(21));
  await app.waitForText(/Conflict 1\s+Duplicate 1\s+Evidence changed 1/, byId('finding-counts'));
  expect(await app.violations()).toEqual([]);

  await pick(app, 'facet-owner', 'User (2)');
  await eventually(async () => expect(await rows(app)).toBe(2));
  await fill(app, byId('narrow'), '過敏');
  await eventually(async () => expect(await rows(app)).toBe(1));

  await click(app, 'finding-conflict');
  await app.waitForText(/呼兰河传[^]*额尔古纳河右岸/, byId('finding'));
  await click(app, 'finding-duplicate');
  await app.waitForText(/白猫叫石英[^]*白猫，叫石英/, byId('finding'));
  await click(app, 'finding-evidence_changed');
  await app.waitForText(/正在复习考研[^]*考研初试已经考完/, byId('finding'));
  expect(await app.violations()).toEqual([]);

  const file = path.join(temporaryFolder(), 'findings.csv');
  await pick(app, 'export', 'CSV');
  saveAs(app, file);
  await app.waitForText('Saved as findings.csv');
  expect(fs.readFileSync(file, 'utf8')).toMatch(/2,Duplicate,.*天文馆的白猫叫石英/);
});

test('a card shows its findings wherever it is, and leads to them', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await searchFor(app, '正在备考');
  await app.waitForText('Evidence changed', byId('answer'));
  await click(app, 'flag');
  await app.page.$(`${READER} ${byId('flag')}`).click();
  await app.waitForText('What that memory says now', byId('finding'));
});

test('what changed since the last export?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await click(app, 'tab-memory');
  await choose(app, 'changes');
  await app.waitForText(/Added 10\s+Reworded 1\s+Gone 1\s+Unchanged 10/, byId('fates'));
  await app.waitForText(/正在复习考研[^]*已经考完[^]*Affects 1 claim[^]*正在备考/, '[data-fate="reworded"]');
  expect(await app.text('[data-fate="reworded"] mark')).toContain('正在复习');
  expect(await app.violations()).toEqual([]);

  await click(app, 'fate-gone');
  await app.waitForText(/^Gone[^]*小时候收集过邮票/, byId('difference'));
  await click(app, 'side');
  await click(app, 'compare-export');
  await app.waitForText('There is no earlier export');
});

test('what does she know about this person, under any of their names?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await click(app, 'tab-memory');
  await choose(app, 'entity');
  await app.waitForText(/^青禾/, byId('record'));
  await app.page.$(`${byId('record')} button`).click();
  await app.waitForText(/青禾[^]*小禾/, byId('entity-names'));
  await app.waitForText('呼兰河传', byId('as-subject'));
  expect(await app.violations()).toEqual([]);

  await app.page.$(`${byId('neighbour')}[title="呼兰河传"]`).click();
  await app.waitForText('青禾', byId('as-object'));
  const mentions = parseInt(await app.text(`${byId('mentions')} h3 span`));
  await click(app, 'all-mentions');
  await eventually(async () => expect(await total(app)).toBe(mentions));
  await click(app, 'results-back');
  await click(app, 'memory-back');
  await app.waitForText('小禾', byId('entity-names'));
});

test('without a whole export the page says what to run, and fills itself when one appears', async () => {
  const file = 'memory_bench/logs/replay_mem0/export_20260328_131000.jsonl';
  const line = '{"id":"1","payload":{"agent_id":"man","conv_id":"ch01","data":"怕打雷"}}\n';
  const workspace = makeWorkspace({ [file]: line.slice(0, 30) });
  const app = await launch({ workspace, language: 'en' });
  await click(app, 'tab-memory');
  await app.waitForText('replay_mem0.py export', byId('no-export'));
  await app.waitForText('half-written', byId('caveats'));
  fs.writeFileSync(path.join(workspace, file), line);
  await app.waitForText(/怕打雷\s*Source missing/, byId('record'));
});

test('long lists are sorted and paged, and what is only alike is shown as a guess', async () => {
  const logs = 'memory_bench/logs/replay_mem0';
  const lines = (memories: string[][]) =>
    memories.map(([id, data, conv_id]) => `${JSON.stringify({ id, payload: { agent_id: 'man', conv_id, data } })}\n`);
  const many = Array.from({ length: 120 }, (_, n) => [`m${n}`, String.fromCodePoint(0x5000 + n), 'ch01']);
  const dishes = [
    ['b', '最喜欢的菜是咖喱', 'ch02'],
    ['c', '最喜欢的菜是咖喱饭', 'ch02'],
  ];
  const workspace = makeWorkspace({
    [`${logs}/export_20260101_120000.jsonl`]: lines(many.slice(5)).join(''),
    [`${logs}/export_20260201_120000.jsonl`]: lines([...many, ['a', '最喜欢的菜是炖菜', 'ch02']]).join(''),
    [`${logs}/export_20260301_120000.jsonl`]: lines([...many, ...dishes]).join(''),
  });
  const app = await launch({ workspace, language: 'en' });
  await click(app, 'tab-memory');
  await app.page.$(`${byId('pager')} button:last-child`).click();
  await eventually(async () => expect(await rows(app)).toBe(22));
  await click(app, 'sort-chapter');
  await app.waitForText(/^最喜欢的菜/, byId('record'));
  await click(app, 'finding-similar');
  await app.waitForText(/咖喱[^]*咖喱饭/, byId('finding'));

  await choose(app, 'changes');
  await app.waitForText(/a guess[^]*炖菜[^]*咖喱/, '[data-fate="reworded"]');
  await pick(app, 'old-export', 'export_20260101');
  await app.waitForText(/Added 7\s+Reworded 0/, byId('fates'));
});
