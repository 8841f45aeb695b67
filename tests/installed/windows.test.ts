// The installer, and the window that it installs, on a real Windows.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { byId, choose, click, eventually, pick, searchFor, total } from '../window/steps.ts';
import { makeWorkspace, temporaryFolder } from '../window/support/folders.ts';
import { allowDebugging, install, installed, launch, press, saveAs } from './windows.ts';

const DIARY = 'memory/diary/2026-03-04.md';

beforeAll(() => {
  install();
  allowDebugging();
});

test('the licences are installed', () => {
  expect(fs.readFileSync(installed('THIRD-PARTY-LICENCES.txt'), 'utf8')).toMatch(/^tauri \d[^]*^svelte \d/m);
});

test('a search follows a changed file and a renamed workspace, and is exported', async () => {
  const workspace = makeWorkspace({ [DIARY]: '好焦虑\r\n', 'docs/a.md': '晚安\r\n' }, '实验室');
  let app = await launch(workspace);
  const isTotal = (matches: number) => eventually(async () => expect(await total(app)).toBe(matches));
  await app.page.$('[role="treeitem"][data-path="docs"]').click({ button: 'right' });
  await choose(app, 'Make it a tab');
  await searchFor(app, '焦慮');
  await isTotal(1);

  press('Lab Search', '{F5}');
  expect(await app.page.$(byId('query')).getValue()).toBe('焦慮');

  fs.appendFileSync(path.join(workspace, DIARY), '还是焦虑\r\n');
  await isTotal(2);

  const renamed = `${workspace} 2`;
  await eventually(() => fs.renameSync(workspace, renamed));
  await app.page.$(byId('workspace-lost')).waitForExist();
  await app.kill();
  app = await launch(renamed);
  await click(app, 'tab-docs');
  await click(app, 'tab-diary');
  await searchFor(app, '焦虑');
  await isTotal(2);

  const target = path.join(temporaryFolder(), 'matches.csv');
  await pick(app, 'export', 'CSV');
  saveAs(target);
  await eventually(() => expect(fs.readFileSync(target, 'utf8')).toContain('还是焦虑'));
});

test('an upgrade ends a running tool server', async () => {
  const server = spawn(installed('labsearch-cli.exe'), ['mcp', '--workspace', makeWorkspace({ 'a.md': '' })]);
  onTestFinished(() => void server.kill());
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' })}\n`);
  await once(server.stdout, 'data');
  install();
  await eventually(() => expect(server.exitCode).not.toBeNull());
});
