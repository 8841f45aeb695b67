// The search box, its filters, and what a search without matches says.

import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { addCondition, byId, choose, click, eventually, fill, pick, searchFor, total, type } from './steps.ts';
import { type App, launch, makeWorkspace, sampleWorkspace, writeFiles } from './support/index.ts';

const FILES = {
  'memory/diary/2026-03-04.md': '她说好焦虑\n力学还是弄不明白\n',
  'memory/diary/2026-03-09.md': '不那么焦慮了\n',
  'prompts/persona.txt': '她容易焦虑\nAI 伴侣\nRAIN\n',
  'tools/焦虑.py': 'print("焦虑")\n',
};

const ENVELOPE = { v: 1, user_text: '晚饭吃什么？', memory_context: { full: '她喜欢咖喱', brief: null } };
const TALK = {
  'data/conversations/2026-03-04.json': JSON.stringify([
    { role: 'user', content: `__upb_v1:${JSON.stringify(ENVELOPE)}` },
    { role: 'assistant', name: '清和', content: '吃咖喱吧' },
  ]),
  'data/qinghe/diary/2026-03-04.md': '做了咖喱',
};

const expectTotal = (app: App, lines: number) => eventually(async () => expect(await total(app)).toBe(lines));

/** Records every query whose answer is drawn from now on. */
async function watchAnswers(app: App): Promise<() => Promise<string[]>> {
  await app.page.execute(() => {
    const drawn: string[] = [];
    new MutationObserver(() => {
      const query = document.querySelector<HTMLElement>('[data-testid="answer"]')?.dataset.query;
      if (query !== undefined && query !== drawn.at(-1)) drawn.push(query);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
    Object.assign(window, { drawn });
  });
  return () => app.page.execute(() => (window as unknown as { drawn: string[] }).drawn);
}

/** Sends the events that an input method sends while its text is not yet chosen. */
async function compose(app: App, text: string): Promise<void> {
  await app.page.execute((text) => {
    const box = document.querySelector('#query') as HTMLInputElement;
    if (box.value === '') box.dispatchEvent(new CompositionEvent('compositionstart', { bubbles: true }));
    box.value = text;
    box.dispatchEvent(new InputEvent('input', { bubbles: true, isComposing: true }));
  }, text);
}

test('every tab shows its count, and one without a folder says where it looked', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '焦虑');
  const tabs = async () => (await app.text('[role="tab"]')).replace(/\s+/g, ' ').trim();
  expect(await tabs()).toBe('全部 4 memory_bench 0 日记 2 提示词 1 已保存 0');
  expect(await app.text(byId('names'))).toContain('焦虑.py');
  expect(await app.page.$(byId('tab-diary')).getAttribute('title')).toContain('memory/diary');

  await app.page.keys(['Control', '3']);
  await expectTotal(app, 2);
  await click(app, 'tab-saved');
  await app.waitForText('memory_bench/data/saved', byId('missing-scope'));
  await type(app, '力学');
  await eventually(async () => expect(await tabs()).toBe('全部 1 memory_bench 0 日记 1 提示词 0 已保存 0'));
});

test('nothing is searched during a composition, and the Enter that ends it opens nothing', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await app.waitForText('prompts', byId('file-tree'));
  const drawn = await watchAnswers(app);
  for (const text of ['j', 'jiao', "jiao'lv", '焦虑']) await compose(app, text);
  await app.page.execute(() => {
    const box = document.querySelector('#query') as HTMLInputElement;
    box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, bubbles: true }));
    box.dispatchEvent(new CompositionEvent('compositionend', { data: '焦虑', bubbles: true }));
    box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229, bubbles: true }));
  });
  await expectTotal(app, 4);
  expect(await drawn()).toEqual(['焦虑']);
  await click(app, 'history');
  await app.waitForText('打开过结果的搜索会出现在这里');
  expect(await app.page.$('section[aria-label="阅读"]').isExisting()).toBe(false);
});

test('the answer to an overtaken search is never drawn, and the old answer stays until the new one is', async () => {
  const app = await launch({ workspace: makeWorkspace({ ...FILES, 'long.md': '焦虑的一天\n'.repeat(200_000) }) });
  await searchFor(app, '伴侣');
  const drawn = await watchAnswers(app);
  const meanwhile = await app.page.execute(async () => {
    const box = document.querySelector('#query') as HTMLInputElement;
    for (const text of ['的', '焦', '力学']) {
      box.value = text;
      box.dispatchEvent(new InputEvent('input', { bubbles: true }));
      await Promise.resolve();
    }
    return document.querySelector<HTMLElement>('[data-testid="answer"]')?.dataset.query;
  });
  expect(meanwhile).toBe('伴侣');
  await app.page.$(`${byId('answer')}[data-query="力学"]`).waitForExist();
  await click(app, 'tab-diary');
  await expectTotal(app, 1);
  expect(await drawn()).toEqual(['伴侣', '力学']);
});

test('a long search shows progress and can be stopped, which is not the same as finding nothing', async () => {
  const line = `${'abcdefghijklmnopqrstuvwxyz'.repeat(12)}\n`;
  const app = await launch({ workspace: makeWorkspace({ 'long.txt': line.repeat(20_000) }) });
  await type(app, '(\\w+)\\w\\1\\1\\1\\1');
  await app.page.$(`${byId('searching')} button`).click();
  await app.waitForText('搜索已停止', byId('stopped'));
  await searchFor(app, '焦虑');
  expect(await total(app)).toBe(0);
});

test('pasting several lines searches for the first that is not blank, and says so', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await click(app, 'query');
  await app.page.execute(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', '\r\n她说好焦虑\r\n力学还是弄不明白');
    document.activeElement?.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  });
  await app.waitForText('只搜索第一行', byId('notice'));
  await expectTotal(app, 1);
  expect(await app.page.$(byId('query')).getValue()).toBe('她说好焦虑');
});

test('the box shows when it has read a regex, and a broken one is explained in place', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '\\b焦虑\\b');
  expect([await total(app), await app.text(byId('regex-badge'))]).toEqual([4, '正则']);
  await searchFor(app, '(焦虑');
  expect(await app.text(byId('regex-badge'))).toBe('');
  await pick(app, 'more', '正则表达式');
  await app.waitForText('写得不对', byId('search-error'));
  await choose(app, '普通文字');
  await eventually(async () => expect(await app.text(byId('search-error'))).toBe(''));
});

test('file types, dates and stricter matching narrow a search', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '焦虑');
  await pick(app, 'type-filter', '代码');
  await expectTotal(app, 1);
  await click(app, 'type-filter');
  await app.page.$(byId('pattern')).addValue('md\uE007');
  await expectTotal(app, 2);
  await pick(app, 'type-filter', '全部文件');

  await click(app, 'date-filter');
  await app.page.$('#date_from').execute((input) => {
    Object.assign(input, { value: '2026-03-05' }).dispatchEvent(new Event('input', { bubbles: true }));
  });
  await expectTotal(app, 1);
  await app.waitForText('2 条没有日期', byId('left-out'));
  await choose(app, '不限日期');
  await pick(app, 'more', '字形完全一致');
  await expectTotal(app, 3);
});

test('a zero offers ways out that carry their counts', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES), language: 'en' });
  await click(app, 'tab-prompts');
  await searchFor(app, '力学');
  await app.page.$('button=1 in Diary').click();
  await expectTotal(app, 1);
  await searchFor(app, '力学 明白');
  await app.page.$('button=1 with the words apart').click();
  await expectTotal(app, 1);
  expect(await app.text(byId('chip'))).toContain('明白');
});

test('the arrows lead from the box to the ways out, and Back returns to the zero', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await click(app, 'tab-prompts');
  await searchFor(app, '力学 明白');
  await app.waitForText('把词分开找，“全部”中有 1 条', byId('way-out'));
  expect(await app.text(byId('no-matches'))).not.toContain('别处也没有');
  for (const key of ['ArrowDown', 'Enter']) await app.page.keys(key);
  await expectTotal(app, 1);
  await click(app, 'results-back');
  await app.waitForText('没有找到“力学 明白”', byId('no-matches'));
});

test('Enter adds a condition after the arrows, and a removed chip hands the focus on', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '焦虑');
  await click(app, 'add-condition');
  await fill(app, byId('condition-text'), '力学');
  await app.page.$('[role="dialog"] input:checked').execute((radio) => radio.focus());
  for (const key of ['ArrowRight', 'Enter']) await app.page.keys(key);
  await app.waitForText(/或者包含\s*力学/, byId('chip'));
  await app.page.$(`${byId('chip')} button`).click();
  await eventually(async () => expect(await app.page.$(byId('query')).isFocused()).toBe(true));
});

test('a day that does not exist is refused in so many words, and the filter stays as it was', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES), language: 'en' });
  await searchFor(app, '焦虑');
  await click(app, 'date-filter');
  await app.page.$('#date_to').execute((input) => {
    Object.assign(input, { value: '2026-02-28' }).dispatchEvent(new Event('input', { bubbles: true }));
    input.focus();
  });
  await expectTotal(app, 0);
  // The field begins with the month, then the day.
  app.desktop.run('xdotool', 'key', '--delay', '120', 'Right', '3', '1', 'Escape');
  await app.waitForText('does not exist', byId('chip'));
  expect(await total(app)).toBe(0);
});

test('what a filter leaves out is one click away and back, and an empty box lists all that passes', async () => {
  const app = await launch({ workspace: makeWorkspace(TALK) });
  await pick(app, 'speaker-filter', '用户说的');
  await expectTotal(app, 1);
  await searchFor(app, '咖喱');
  await app.waitForText('1 条没有说话人', byId('left-out'));
  expect([await total(app), await app.text(byId('no-matches'))]).toEqual([
    0,
    expect.not.stringContaining('别处也没有'),
  ]);
  await click(app, 'left-out-context');
  await app.waitForText('她喜欢咖喱', byId('match'));
  await click(app, 'left-out-back');
  await expectTotal(app, 0);
  expect(await app.page.$(byId('results-back')).isExisting()).toBe(false);
});

test('raw text finds what wraps a message, has no speakers, and is offered when only it has matches', async () => {
  const app = await launch({ workspace: makeWorkspace(TALK) });
  await searchFor(app, 'user_text');
  await app.page.$('button=搜索原始文本，有 1 条').click();
  await app.waitForText('__upb_v1', byId('match'));
  expect(await app.page.$(byId('speaker-filter')).isExisting()).toBe(false);
  await pick(app, 'more', '原始文本');
  await expectTotal(app, 0);
});

test('a companion can be chosen only where there are several, and a speaker by name', async () => {
  const workspace = makeWorkspace(TALK);
  const app = await launch({ workspace });
  await pick(app, 'speaker-filter', '清和');
  await app.waitForText('吃咖喱吧', byId('match'));
  expect(await app.page.$(byId('companion-filter')).isExisting()).toBe(false);
  await pick(app, 'speaker-filter', '不限说话人');
  writeFiles(workspace, { 'data/yuki/diary/2026-03-05.md': '下雪了' });
  await pick(app, 'companion-filter', 'yuki');
  await app.waitForText('下雪了', byId('match'));
  expect(await total(app)).toBe(1);
});

test('only searches that were acted on enter the history, and a saved one comes back with its filters', async () => {
  let app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '力学');
  await searchFor(app, '伴侣');
  await app.page.keys('Enter');
  await click(app, 'tab-diary');
  await searchFor(app, '焦虑');
  await addCondition(app, '不包含', '那么');
  await click(app, 'save-search');
  await app.page.$(`${byId('save-search')}[aria-label="取消收藏"]`).waitForExist();

  app = await app.restart();
  await click(app, 'history');
  await app.waitForText('伴侣', byId('past-search'));
  expect(await app.text(byId('past-search'))).not.toContain('力学');
  await click(app, 'clear-history');
  await eventually(async () => expect(await app.text(byId('past-search'))).toBe(''));
  await click(app, 'saved-search');
  await expectTotal(app, 1);
  expect(await app.text('[role="tab"][aria-selected="true"]')).toContain('日记');
});

test('the log and the diagnostics hold no query and no text of a file', async () => {
  const app = await launch({ workspace: makeWorkspace(FILES) });
  await searchFor(app, '(焦虑');
  await pick(app, 'more', '正则表达式');
  await app.waitForText('写得不对', byId('search-error'));
  await app.page.keys('Escape');
  await pick(app, 'settings', '复制诊断信息');
  await app.waitForText('已复制', byId('notice'));
  await click(app, 'close-dialog');

  await click(app, 'query');
  await app.page.execute(() => {
    addEventListener('paste', (event) => (document.title = event.clipboardData?.getData('text/plain') ?? ''), true);
  });
  app.desktop.run('xdotool', 'key', 'ctrl+v');
  await eventually(async () => expect(await app.page.getTitle()).toContain('invalid_regex'));
  const logs = path.join(app.desktop.home, '.local/share', path.basename(app.configFolder), 'logs');
  const log = fs.readdirSync(logs).map((name) => fs.readFileSync(path.join(logs, name), 'utf8'));
  expect(log.join('')).toContain('invalid_regex');
  expect(log.join('') + (await app.page.getTitle())).not.toMatch(/\p{Script=Han}/u);
});

test('which lines are the probes, and where is the line that I copied?', async () => {
  const workspace = sampleWorkspace();
  const app = await launch({ workspace });
  await click(app, 'tab-chapters');
  await pick(app, 'type-filter', '笔记');
  await searchFor(app, '[PROBE]');
  expect(await total(app)).toBe(4);

  const folder = path.join(workspace, 'memory_bench/data/source/norm');
  const lines = fs.readdirSync(folder).flatMap((name) => fs.readFileSync(path.join(folder, name), 'utf8').split('\n'));
  await searchFor(app, lines.find((line) => line.startsWith('[S|MONO]')) ?? '');
  expect(await app.text(byId('totals'))).toBe('1 条匹配 · 1 个文件');
});

test('where do 父母 and 研究生 come up together?', async () => {
  const app = await launch({
    workspace: makeWorkspace({ 'memory/diary/2026-02-09.md': '父母想让我读研究生\n给父母打了电话\n研究生的宿舍\n' }),
  });
  await searchFor(app, '父母');
  await addCondition(app, '同时包含', '研究生');
  await expectTotal(app, 1);
  await app.page.$(`${byId('chip')} button`).click();
  await expectTotal(app, 2);
  await addCondition(app, '或者包含', '宿舍');
  await expectTotal(app, 3);
});
