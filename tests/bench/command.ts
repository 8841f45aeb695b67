// What only the command line does: a listing of everything, and exports.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../window/support/index.ts';
import { CLI, FOLDER } from './queries.ts';
import { peakMegabytes, withHome } from './server.ts';
import { note, ripgrep, timed } from './timing.ts';

test('a listing', () => {
  console.log('\nCommand line');
  ripgrep('warm the page cache');
  const [time] = timed([CLI, 'list', '.', '--recursive', '--workspace', FOLDER], withHome(temporaryFolder()));
  note('list --recursive', `${time.toFixed(0)} ms`);
});

test.for(['csv', 'xlsx'])('an export to %s of every line with a 我', async (ending) => {
  const [home, start] = [temporaryFolder(), performance.now()];
  const everywhere = ['--workspace', FOLDER, '--file-pattern', '*', '--exact-forms', '--json'];
  const target = path.join(home, `matches.${ending}`);
  const child = spawn(CLI, ['search', '我', '--export', target, ...everywhere], { env: withHome(home) });
  let peak = 0;
  const watching = setInterval(() => (peak = peakMegabytes(child.pid) || peak), 20);
  child.on('exit', () => clearInterval(watching));
  const [printed] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  const [seconds, matches] = [(performance.now() - start) / 1000, JSON.parse(printed).total_matches];
  note(`export to ${ending}`, `${matches} matches, ${seconds.toFixed(1)} s, peak ${peak} MB`);
  expect(matches).toBe(ripgrep('我').total);
});
