// Drives the real app, with the real core, on a display of its own.
//
//   npx vitest run tests/window/search.test.ts        builds the app and runs one file (-t WORDS runs one test)
//   npx vitest run scratch                            runs tests/window/scratch.test.ts, which git ignores: for a look
//   LABSEARCH_BIN=/usr/bin/labsearch npx vitest run   tests another build
//
//   test('a word is found in the diary', async () => {
//     const app = await launch({ workspace: makeWorkspace({ 'data/diary/2026-03-04.md': '好焦虑' }), theme: 'dark' });
//     await app.page.$('input').setValue('焦虑');
//     await app.waitForText('好焦虑');
//     await app.screenshot('found'); // target/screenshots/found.png
//     expect(await app.violations()).toEqual([]);
//   });
//
// Whatever a test or a `beforeAll` starts or makes is removed after it. A failed test leaves a screenshot.

export { type App, type LaunchOptions, launch } from './app.ts';
export { makeWorkspace, sampleWorkspace, temporaryFolder, writeFiles } from './folders.ts';
export { asShare } from './share.ts';
