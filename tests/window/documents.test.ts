// Word, Excel and PDF files among the text.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, click, eventually, searchFor, total } from './steps.ts';
import { launch, makeWorkspace, temporaryFolder } from './support/index.ts';

const saved = (name: string) => fs.readFileSync(`src-tauri/core/tests/documents/${name}`);

test('a colleague sent a draft, a spreadsheet, a paper and a chat benchmark: search them too', async () => {
  const workspace = makeWorkspace({
    '第18章.docx': saved('draft.docx'),
    '聊天.xls': saved('chat.xls'),
    '论文.pdf': saved('paper.pdf'),
    '加密.pdf': saved('locked.pdf'),
    'benchmark.json': JSON.stringify([{ conversations: [{ from: 'human', value: '考前很焦虑' }] }]),
  });
  // Stands for the program that the desktop opens a file with.
  const programs = temporaryFolder();
  const opened = path.join(programs, 'opened');
  fs.writeFileSync(path.join(programs, 'xdg-open'), `#!/bin/sh\nprintf %s "$1" > '${opened}'\n`, { mode: 0o755 });
  const app = await launch({ workspace, variables: { PATH: `${programs}:${process.env.PATH}` } });
  const open = (words: string) => app.page.$(`//*[@data-testid="match"][contains(., "${words}")]`).click();

  await searchFor(app, '焦虑');
  await eventually(async () => expect(await total(app)).toBe(4));
  for (const place of [/第\s?2\s?页/, /三月\s+4/]) await app.waitForText(place);
  expect((await app.text(byId('results'))).match(/第十八章 雨夜/g)).toHaveLength(1);

  // The spreadsheet has the only dates, and the timeline that they bring moves the rows down.
  await app.waitForText(/3 条/, byId('timeline-undated'));
  await open('考前');
  await app.waitForText('benchmark.json', byId('reader-title'));
  expect(await app.page.$(byId('open-document')).isExisting()).toBe(false);
  await open('她有点');
  await app.waitForText(/害怕的事[^]*打雷/, '[role="document"]');
  await click(app, 'open-document');
  await eventually(() => expect(fs.readFileSync(opened, 'utf8')).toBe(path.join(workspace, '第18章.docx')));

  await click(app, 'skipped');
  await app.waitForText(/加密\.pdf[^]*设有密码/, byId('skipped-file'));
});
