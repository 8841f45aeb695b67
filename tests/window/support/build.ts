// Runs once before the window's tests, so that they never try a stale program.

import { build } from '../../../scripts/commands.js';

export function setup(): void {
  process.env.LABSEARCH_BIN ||= build({ debug: true }).app;
}
