import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { byId, click, eventually } from './steps.ts';
import { launch, sampleWorkspace } from './support/index.ts';

test('the overview says what the workspace holds and what changed last, follows the disk, and leads to each', async () => {
  const workspace = sampleWorkspace();
  const app = await launch({ workspace, language: 'en', size: [1024, 640] });
  await app.waitForText(/29 diary days[^]*13 conversations[^]*8 chapters[^]*9 claims/, byId('overview'));
  expect(await app.violations()).toEqual([]);

  fs.writeFileSync(path.join(workspace, 'memory/diary/2026-04-02.md'), '# 2026-04-02\n');
  await app.waitForText(/30 diary days\s+Dec 2, 2025 – Apr 2/, byId('holding-diary_days'));
  await app.waitForText(/^2026-04-02\.md\s+memory\/diary\s+Today/, `${byId('overview-changed')} button`);

  await click(app, 'holding-diary_days');
  await app.waitForText('2026-04-02', 'section[aria-label="Reader"]');
  expect(await app.text('[role="tab"][aria-selected="true"]')).toContain('Diary');
  await app.page.$('[role="treeitem"][aria-selected="true"]').waitForDisplayed({ withinViewport: true });

  await click(app, 'tab-prompts');
  await app.page.$(`${byId('overview-changed')} [title="prompts/characters/qinghe.md"]`).click();
  await app.waitForText('青禾', 'section[aria-label="Reader"]');
});

test('the number of memories leads to a list of as many', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  await app.waitForText(/\d+ memories/, byId('holding-memories'));
  const memories = parseInt(await app.text(byId('holding-memories')));
  await click(app, 'holding-memories');
  await eventually(async () => expect(await app.page.$$(byId('record')).length).toBe(memories));
});
