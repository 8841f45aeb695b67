// What holds in every view of the reader: matches are marked and stepped through, markup is only text, and axe-core
// finds nothing serious.

import { expect, test } from 'vitest';
import { CURRENT, isInView, openFile, showAs, step } from './reader-steps.ts';
import { byId, click, searchFor } from './steps.ts';
import { launch, makeWorkspace } from './support/index.ts';

const RUN = 'document.title=1';
const WORDS = `焦虑 <script>${RUN}</script><img src=x onerror=${RUN}><a href=javascript:${RUN}>a</a>`;
const ESCAPED = WORDS.replaceAll('<', '\\<');
const twice = (value: unknown) => [value, value].map((each) => JSON.stringify(each)).join('\n');

const MESSAGE = { role: 'ai', name: '<img src=x>', content: WORDS, timestamp: '2026-03-04T20:15:00' };
const EVIDENCE = [{ point_id: 'p', conv_id: 'ch01', text: WORDS }];

/** Each file has two matching lines, and these views. */
const FILES: [path: string, text: string, views: string[]][] = [
  [
    'note.md',
    `# ${ESCAPED}\n\n## b\n\n[link](javascript:${RUN}) ![picture](x.png)\n\n| a |\n|-|\n| b |\n\n- ${ESCAPED}`,
    ['prose', 'plain'],
  ],
  ['2026-03-04.json', `[${twice(MESSAGE).replace('\n', ',\n')}]`, ['chat', 'table']],
  ['values.json', `{"a": [${twice({ b: WORDS }).replace('\n', ',\n')}]}`, ['tree']],
  [
    'events.jsonl',
    twice({ role_type: 'human', content: WORDS, tags: ['probe', 'inject', '<img src=x>'] }),
    ['chat', 'table'],
  ],
  ['ch01.norm.md', `# <img src=x>\n[PROBE][U] ${WORDS}\n[S|MONO] ${WORDS}`, ['chat']],
  ['export.jsonl', twice({ id: 'p', payload: { data: WORDS, conv_id: 'ch01' } }), ['cards']],
  ['rows.csv', `<img src=x>,b\n${WORDS},1\n"${WORDS}`, ['table']],
  ['page.html', `${WORDS}\n${WORDS}`, ['code']],
  ['claims.jsonl', twice({ claim_id: 'c', predicate: WORDS, object: WORDS, evidence: EVIDENCE }), ['cards']],
];

test.each([
  { language: 'zh', theme: 'light' },
  { language: 'en', theme: 'dark' },
] as const)('every view is marked, inert and accessible in $language, $theme', { timeout: 120_000 }, async (look) => {
  const workspace = makeWorkspace(Object.fromEntries(FILES.map(([path, text]) => [path, text])));
  const app = await launch({ workspace, size: [1024, 640], ...look });
  const title = await app.page.getTitle();

  async function check(what: string) {
    const live = await app.page.execute(() => document.querySelectorAll('main :is(script, img, a, [onerror])').length);
    expect([live, await app.page.getTitle()], what).toEqual([0, title]);
    expect(await app.violations(), what).toEqual([]);
  }

  await searchFor(app, '焦虑');
  for (const [path, , views] of FILES) {
    for (const view of views) {
      await openFile(app, path);
      await showAs(app, view);
      for (const position of ['1 / 2', '2 / 2']) await step(app, 'next', position);
      expect((await app.text(CURRENT)).replaceAll('\\', ''), `${path} as ${view}`).toContain(WORDS);
      expect(await isInView(app, `${CURRENT} mark`), `${path} as ${view}`).toBe(true);
      if (view === 'prose') await app.page.$('[data-item] [role="link"]').click();
      await check(`${path} as ${view}`);
    }
  }

  await app.page.$(`${CURRENT} ${byId('trace')}`).click();
  await app.page.$(byId('trail-guess')).waitForExist();
  await check('a claim’s source');
  await click(app, 'trail-source');
  await click(app, 'show-drawn');
  await app.page.$(byId('drawn-record')).waitForExist();
  await check('what was drawn from a chapter');
  await openFile(app, '2026-03-04.json');
  await click(app, 'calendar');
  await app.page.$('[data-calendar-day]').waitForExist();
  await check('the calendar');
});
