// Runs once before the window's tests, so that they never try a stale program.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { targetFolder } from '../../../scripts/commands.js';

export function setup(): void {
  if (process.env.LABSEARCH_BIN) return;
  execFileSync('cargo', ['build', '--workspace', '--quiet'], { stdio: 'inherit' });
  process.env.LABSEARCH_BIN = path.join(targetFolder(), 'debug/labsearch');
}
