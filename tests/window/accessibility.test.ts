// The search bar, its panels and the dialogs: in a small window, in each language and theme, and from the keyboard.

import { expect, test } from 'vitest';
import { addCondition, byId, click, eventually, pick, searchFor } from './steps.ts';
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
    'speaker-filter',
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
    await app.waitForNone('[role="menu"], [role="dialog"]');
  }
});

test('tabs, conditions, sorting, the analysis, a folder’s menu and the settings need only the keyboard', async () => {
  const app = await launch({ workspace: sampleWorkspace(), language: 'en' });
  const press = (...keys: string[]) => app.desktop.run('xdotool', 'key', '--delay', '120', ...keys);
  const focused = () =>
    app.page.execute(() => document.activeElement?.getAttribute('data-testid') ?? document.activeElement?.tagName);
  async function tabTo(testid: string, key = 'Tab') {
    for (const way = [await focused()]; way.at(-1) !== testid; way.push(await focused())) {
      expect(way.length, way.join(' ')).toBeLessThan(30);
      press(key);
    }
  }

  await app.waitForText('diary days', byId('overview'));
  await app.page.keys('焦虑');
  await tabTo('tab-workspace');
  press('Right', 'Right');
  await app.waitForText('16 matches', byId('totals'));
  await tabTo('add-condition', 'shift+Tab');
  press('Return');
  await tabTo('condition-text');
  await app.page.keys('了');
  press('Return');
  await app.waitForText('Also has', byId('chip'));

  await tabTo('sort');
  press('Return', 'Down', 'Down', 'Return');
  await app.waitForText('Newest first', byId('sort'));
  await tabTo('analysis');
  press('Return');
  await app.waitForText('Matches by', byId('analysis-view'));
  await tabTo('include-copies');
  press('Tab', 'Right');
  await app.waitForText('Matches by day', byId('analysis-view'));

  press('ctrl+1');
  await app.waitForText('chat_history', byId('file-tree'));
  await tabTo('file-tree', 'shift+Tab');
  press('shift+F10');
  await app.waitForText('Make it a tab', '[role="menu"]');
  press('Down', 'Return');
  await app.waitForText('chat_history', byId('tab-chat_history'));

  press('ctrl+comma');
  await app.page.$('[aria-modal]').waitForExist();
  await tabTo('close-dialog', 'shift+Tab');
  press('Return');
  await eventually(async () => expect(await focused()).toBe('file-tree'));
  press('ctrl+f', 'Escape');
  await app.page.$(byId('overview')).waitForExist();
});

test('a menu or a panel opens at its first click, closes at the next, and gives the focus back', async () => {
  const app = await launch({ workspace: sampleWorkspace() });
  const focused = () => app.page.execute(() => document.activeElement?.getAttribute('data-testid'));
  for (const [button, popup] of Object.entries({ 'file-options': 'menu', 'date-filter': 'dialog' })) {
    const isOpen = async (expected: boolean) => {
      const selector = `[role="${popup}"]`;
      await (expected ? app.page.$(selector).waitForExist() : app.waitForNone(selector));
      expect(await app.page.$(byId(button)).getAttribute('aria-expanded')).toBe(String(expected));
    };
    for (const expected of [true, false, true]) {
      await click(app, button);
      await isOpen(expected);
    }
    await app.page.keys('Escape');
    await isOpen(false);
    await expect.poll(focused).toBe(button);
  }
});
