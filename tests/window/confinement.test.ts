// What the page may not do, whatever text it is shown: the content security policy and the capabilities.

import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { type App, launch } from './support/index.ts';

let app: App;
beforeAll(async () => {
  app = await launch();
});

test('the page cannot reach a server', async () => {
  let connections = 0;
  const server = http.createServer((_, response) => response.end()).on('connection', () => connections++);
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');

  await app.page.execute(
    async (address) => {
      const image = Object.assign(new Image(), { src: address });
      await Promise.allSettled([fetch(address, { mode: 'no-cors' }), image.decode()]);
    },
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
  );
  expect(connections).toBe(0);
});

test('a script put into the page does not run', async () => {
  const ran = await app.page.execute(() => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    return 'ran' in window;
  });
  expect(ran).toBe(false);
});

test.for(['clipboard-manager|read_text', 'dialog|open', 'opener|open_path', 'window|title'])(
  'the page may not call %s',
  async (command) => {
    const answer = await app.page.execute((name) => {
      const tauri = window as unknown as { __TAURI_INTERNALS__: { invoke(name: string): Promise<unknown> } };
      return tauri.__TAURI_INTERNALS__.invoke(name).then(() => 'it was called', String);
    }, `plugin:${command}`);
    expect(answer).toContain('not allowed');
  },
);
