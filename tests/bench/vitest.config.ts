// The benchmark, which borrows the tests' runner and their driver of the real window. `npm run bench` starts it.

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: [`tests/bench/{tools,command${process.platform === 'linux' ? ',window' : ''}}.ts`],
    setupFiles: 'tests/window/support/hooks.ts',
    disableConsoleIntercept: true,
    fileParallelism: false,
    testTimeout: 1_800_000,
  },
});
