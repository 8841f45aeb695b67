import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { saveAs, view } from './analysis-steps.ts';
import { byId, click, eventually, pick, searchFor, total } from './steps.ts';
import { launch, makeWorkspace, temporaryFolder } from './support/index.ts';

const records = (file: string) => fs.readFileSync(file, 'utf8').split('\r\n').slice(0, -1);

test('every match, a chart and its numbers are saved where the save dialog says', async () => {
  const workspace = makeWorkspace({ 'data/diary/2026-03-04.md': `=焦虑\n${'好焦虑\n'.repeat(249)}` });
  const app = await launch({ workspace, language: 'en' });
  const folder = temporaryFolder();
  await searchFor(app, '焦虑');
  await pick(app, 'export', 'CSV');
  saveAs(app, path.join(folder, 'matches.csv'));
  await app.waitForText('Exported 250 matches to matches.csv');
  const rows = records(path.join(folder, 'matches.csv'));
  expect(rows).toHaveLength(251);
  expect(rows.slice(0, 2)).toEqual([
    '\uFEFFDate,Speaker,Name,Text,Context,Kind,File,Line,Place,Search',
    `2026-03-04,,,'=焦虑,"'=焦虑\n好焦虑",Text,data/diary/2026-03-04.md,1,,"焦虑\nAll"`,
  ]);

  await click(app, 'analysis');
  await view(app, 'scope');
  await app.waitForText('Matches by tab');
  await pick(app, 'export', 'Its numbers (CSV)');
  saveAs(app, path.join(folder, 'numbers.csv'));
  await app.waitForText('Saved as numbers.csv');
  expect(records(path.join(folder, 'numbers.csv'))).toEqual([
    '\uFEFFTab,焦虑 (Matches),焦虑 (Mentions),Search',
    'Diary,250,250,"焦虑\nAll\nNone of these is a copy."',
  ]);

  await pick(app, 'export', 'Picture');
  saveAs(app, path.join(folder, 'chart'));
  await app.waitForText('Saved as chart.png');
  const png = fs.readFileSync(path.join(folder, 'chart.png'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1896]);

  // The dialog is told of `chart`, so it never asks whether `chart.png` may be replaced.
  fs.writeFileSync(path.join(folder, 'chart.png'), 'earlier');
  await pick(app, 'export', 'Picture');
  saveAs(app, path.join(folder, 'chart'));
  await app.waitForText('already exists');
  expect(fs.readFileSync(path.join(folder, 'chart.png'), 'utf8')).toBe('earlier');
});

test('an export that is saved in the workspace is not counted by later searches', async () => {
  const workspace = makeWorkspace({ 'a.md': '焦虑\n'.repeat(4) });
  const app = await launch({ workspace, language: 'en' });
  await searchFor(app, '焦虑');
  await pick(app, 'export', 'CSV');
  saveAs(app, path.join(workspace, 'matches.csv'));
  await app.waitForText('Exported 4 matches to Lab Search matches.csv');
  await searchFor(app, '焦');
  expect(await total(app)).toBe(4);
});

test('a long export shows its progress, and leaves nothing behind when it is cancelled', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'long.txt': '好焦虑\n'.repeat(1_000_000) }), language: 'en' });
  const folder = temporaryFolder();
  await searchFor(app, '焦虑');
  await pick(app, 'export', 'Excel');
  saveAs(app, path.join(folder, 'all.xlsx'));
  await app.waitForText(/[1-9]\d*% done/, byId('export-progress'));
  expect(await app.violations()).toEqual([]);
  await click(app, 'cancel-export');
  await app.waitForText('The export was cancelled.');
  await eventually(() => expect(fs.readdirSync(folder)).toEqual([]));
});
