import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveAs } from './analysis-steps.ts';
import { openFile, reading } from './reader-steps.ts';
import { byId, click, eventually, fill, pick } from './steps.ts';
import { type App, launch, sampleWorkspace, temporaryFolder } from './support/index.ts';

const RUN = 'memory_bench/logs/replay_mem0/probe_20260328_130800.jsonl';
const CHAPTER = 'memory_bench/data/source/norm/ch04_stew.norm.md';

async function follow(app: App, words: string): Promise<(string | null)[]> {
  await eventually(() => app.page.$(`//*[@data-testid="expected-line"][contains(., "${words}")]`).click());
  await app.waitForText(words, byId('journey'));
  return app.page.$$(`${byId('journey')} dt`).map((station) => station.getAttribute('data-step'));
}

test('a probe that recalled nothing shows what it recalled before, and how far the expected line got', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await openFile(app, RUN);
  await click(app, 'show-report');
  await app.waitForText('用户对花生过敏 ch9999 gained', byId('hits-now'));
  expect(await app.violations()).toEqual([]);

  await click(app, 'probes-empty');
  await eventually(async () => expect(await app.text(byId('hits-now'))).toMatch(/^This run\s+Recalled nothing\s*$/));
  expect(await app.text(byId('hits-before'))).toMatch(/0\.93\s+天文馆的白猫叫石英 ch04 lost/);

  await click(app, 'why');
  expect(await follow(app, '那只白猫')).toEqual(['reached', 'reached', 'reached', 'missed']);
  await app.waitForText('The other run recalled it, as no. 1.', byId('journey'));
  expect(await app.violations()).toEqual([]);

  await click(app, 'pick-another');
  await fill(app, byId('other-words'), '计时器 20 分钟');
  expect(await follow(app, '20 分钟')).toEqual(['reached', 'missed', 'missed', 'missed']);
  await app.waitForText('tagged as filler', byId('journey'));

  const file = path.join(temporaryFolder(), 'probes.csv');
  await pick(app, 'export', 'CSV');
  saveAs(app, file);
  await app.waitForText('Saved as probes.csv');
  expect(fs.readFileSync(file, 'utf8')).toContain(
    '馆里那只猫叫什么名字？,ch9999,6,0,1,lost,天文馆的白猫叫石英,ch04,,,1,0.93',
  );
});

test('the finding of an empty probe leads to its question, with the lines that it may have expected', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'zh' });
  await click(app, 'tab-memory');
  await click(app, 'finding-empty_probe');
  await click(app, 'probe-why');
  await app.waitForText('那只白猫', byId('expected-line'));
  expect(await app.text(`${byId('probe')}:has(${byId('why-panel')})`)).toMatch(
    /什么名字[^]*什么也没想起来[^]*白猫叫石英/,
  );
});

test('a chapter marks the lines that left a memory and those that left none, as a best guess', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await openFile(app, CHAPTER);
  await click(app, 'show-drawn');
  await app.waitForText('A best guess: 2 of 11 lines left a memory.', byId('remembered'));
  expect(await app.text(`${byId('content')} [data-line="9"]`)).toContain('skipped as filler');
  expect(await app.text(`${byId('content')} [data-line="10"]`)).toContain('最喜欢的菜是奶油炖菜，做法来自外婆');
  expect(await app.text(`${byId('content')} [data-line="11"]`)).toContain('no memory');
  expect(await app.violations()).toEqual([]);

  await click(app, 'left-memory');
  await reading(app, { path: 'memory_bench/logs/replay_mem0/export_20260328_131000.jsonl', line: 7 });
});
