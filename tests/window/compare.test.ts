import { expect, test } from 'vitest';
import { openFile } from './reader-steps.ts';
import { byId, click, eventually, fill, pick } from './steps.ts';
import { launch, makeWorkspace, writeFiles } from './support/index.ts';

test('two versions of a prompt stand side by side, and follow the disk', async () => {
  const workspace = makeWorkspace({
    'prompts/persona.txt': '你是青禾。\n最喜欢的菜是奶油炖菜。\n',
    'prompts/persona_v2.txt': '你是青禾。\r\n先问好\r\n最喜欢的菜是咖喱。\r\n',
    'prompts/diary.txt': '写日记\n',
    '.env': 'TOKEN=secret\n',
  });
  const app = await launch({ workspace, language: 'en' });
  const marks = async () => [await app.text('[data-side="old"] mark'), await app.text('[data-side="new"] mark')];
  await openFile(app, 'prompts/persona.txt');
  await pick(app, 'reader-more', 'Compare with another file');
  await click(app, 'counterpart');
  await app.waitForText('1 line changed · 1 only on the right', byId('diff-counts'));
  expect(await marks()).toEqual(['奶油炖菜', '咖喱']);
  expect(await app.violations()).toEqual([]);

  await click(app, 'swap');
  await eventually(async () => expect(await marks()).toEqual(['咖喱', '奶油炖菜']));
  writeFiles(workspace, { 'prompts/persona_v2.txt': '你是青禾。\r\n最喜欢的菜是奶油炖菜。' });
  await app.waitForText('The two files have the same text.', byId('diff'));

  await click(app, 'another-file');
  await fill(app, byId('compare-name'), 'env');
  await app.waitForText('No file to compare with was found.');
});
