// The test of the installed app on Windows. It installs for the current user and sets a policy of the machine, so it
// is for a machine that is thrown away, and is no part of `npm test`.

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/installed/*.test.ts'],
    setupFiles: 'tests/window/support/hooks.ts',
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
