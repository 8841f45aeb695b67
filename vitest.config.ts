// Two sets of tests: the page's own modules, and the real window.

import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

const page = {
  plugins: [svelte()],
  resolve: { conditions: ['browser'] },
  test: { name: 'page', include: ['ui/src/**/*.test.ts'] },
};

const window = {
  test: {
    name: 'window',
    include: ['tests/window/*.test.ts'],
    globalSetup: 'tests/window/support/build.ts',
    setupFiles: 'tests/window/support/hooks.ts',
    fileParallelism: false,
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 15_000 } },
  },
};

const onLinux = process.platform === 'linux';
if (!onLinux) console.log('Skipping the tests of the real window: they need Linux, with Xvfb and WebKitWebDriver.');

export default defineConfig({ test: { projects: onLinux ? [page, window] : [page] } });
