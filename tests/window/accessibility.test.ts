// The search bar, its panels and the dialogs, in a small window, in each language and theme.

import { expect, test } from 'vitest';
import { addCondition, click, pick, searchFor } from './steps.ts';
import { launch, sampleWorkspace } from './support/index.ts';

const LOOKS = [
  { language: 'zh', theme: 'light', or: '或者包含', examples: '搜索示例' },
  { language: 'en', theme: 'dark', or: 'Or has', examples: 'Examples' },
] as const;

test.each(LOOKS)('the controls fit and have no serious violation in $language, $theme', async (look) => {
  const app = await launch({ workspace: sampleWorkspace(), size: [1024, 640], ...look });
  await searchFor(app, '焦虑');
  await addCondition(app, look.or, '紧张');
  expect(await app.violations()).toEqual([]);
  expect(await app.page.$('header').execute((header) => header.scrollWidth)).toBe(1024);

  const panels = [
    'workspace-menu',
    'history',
    'add-condition',
    'type-filter',
    'date-filter',
    'sort',
    'more',
    'settings',
  ];
  for (const panel of [...panels, 'examples']) {
    await (panel === 'examples' ? pick(app, 'more', look.examples) : click(app, panel));
    const opened = app.page.$(panel === 'examples' ? '[aria-modal]' : '[role="menu"], [role="dialog"]');
    await opened.waitForDisplayed();
    expect(await app.violations(), panel).toEqual([]);
    await app.page.keys('Escape');
    await app.page.$('[role="menu"], [role="dialog"]').waitForExist({ reverse: true });
  }
});
