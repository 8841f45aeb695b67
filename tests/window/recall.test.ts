// Finding from the gist: the ranked list, and the model's offer, download and reading.

import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CURRENT } from './reader-steps.ts';
import { byId, choose, click, searchFor, total } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace, writeFiles } from './support/index.ts';

const ROWS = byId('ranked-row');
const FIRST = `${ROWS}:first-child`;
const TINY = path.resolve('src-tauri/core/tests/models/tiny');

const findBy = (app: App, view: 'results' | 'meaning') =>
  app.page.execute(
    (css) => document.querySelector<HTMLElement>(css)?.click(),
    `${byId('meaning-switch')} [value="${view}"]`,
  );

test('where was the part about her family not wanting her to study on?', async () => {
  const app = await launch({ workspace: sampleWorkspace(), size: [880, 540] });
  await click(app, 'tab-diary');
  await searchFor(app, '父母不想让她继续读研究生');
  expect(await total(app)).toBe(0);
  await app.waitForText('可我还是想去读研究生', FIRST);
  expect(await app.text(`${FIRST} mark`)).toContain('读研究生');
  expect((await app.text(ROWS)).match(/可我还是想去读研究生/g)).toHaveLength(1);
  expect(await app.text(byId('ranked'))).toContain('近似');
  expect(await app.violations()).toEqual([]);

  await click(app, 'ranked-row');
  await app.waitForText('可我还是想去读研究生', CURRENT);
});

test('the switch ranks without counting, follows the files, and calls a weak match weak', async () => {
  const workspace = makeWorkspace({ 'a.txt': 'I left my umbrella in the library\n', 'b.txt': 'two umbrellas\n' });
  const app = await launch({ workspace, language: 'en' });
  await searchFor(app, 'umbrellas');
  expect(await total(app)).toBe(1);
  await findBy(app, 'meaning');
  await app.waitForText(/two umbrellas[^]*my umbrella/, ROWS);
  expect(await app.text(`${byId('totals')}, ${byId('analysis')}, [role="tab"] .badge`)).toBe('');

  writeFiles(workspace, { 'c.txt': 'a red umbrella\n' });
  await app.waitForText('a red umbrella', ROWS);
  await searchFor(app, 'water on the planet Mars long ago');
  await app.waitForText('weak match', byId('weak'));
  expect(await app.violations()).toEqual([]);
  await findBy(app, 'results');
  await app.waitForText('Mars', byId('no-matches'));
});

test('more like this lists the others, and Back returns', async () => {
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': '雨伞忘在图书馆了\n今天很热\n图书馆的雨伞还在\n' }) });
  await searchFor(app, '忘在');
  await app.waitForText('没有日期');
  await app.page.$(byId('match')).click({ button: 'right' });
  await choose(app, '找相似');
  await app.waitForText('图书馆的雨伞还在', FIRST);
  expect(await app.text(ROWS)).not.toContain('忘在');
  await click(app, 'results-back');
  await app.waitForText('雨伞忘在图书馆了', byId('match'));
});

test('only a click asks a server for the model, which can be cancelled, and a wrong file is refused', async () => {
  const asked: string[] = [];
  const server = http.createServer((request, response) => {
    // The first answer never ends.
    if (asked.push(request.url ?? '') === 1) response.write('{');
    else response.end('x'.repeat(1000));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const variables = { HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': '雨伞\n' }), language: 'en', variables });
  await searchFor(app, '丢了雨伞');
  await app.waitForText(/4\d\d(\.\d)? MB/, byId('model-note'));
  await click(app, 'model-get');
  expect(asked).toEqual([]);

  await click(app, 'model-hub');
  await app.waitForText('Downloading the model: 1 ', byId('model-note'));
  await click(app, 'model-cancel');
  await click(app, 'model-hub');
  await app.waitForText('wrong config.json', byId('model-error'));
  expect(asked.map((url) => url.split('/').at(-1))).toEqual(['config.json', 'config.json']);
});

test('a chosen model ranks what shares no word, and can be turned off', async () => {
  const config = { 'settings.json': JSON.stringify({ version: 2, model: TINY }) };
  const app = await launch({ workspace: makeWorkspace({ 'a.txt': '图书馆\n' }), config });
  await searchFor(app, '食堂');
  await app.waitForText('图书馆', `[data-by="meaning"] ${ROWS}`);
  await click(app, 'settings');
  await click(app, 'model-off');
  await app.waitForText('下载', `[role="dialog"] ${byId('model-note')}`);
  await app.page.$('[data-testid="ranked"][data-by="words"]').waitForExist();
  expect(await app.text(ROWS)).toBe('');
});
