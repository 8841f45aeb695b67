// The command line, where each call starts afresh and builds no index.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../window/support/index.ts';
import { CLI, FOLDER, drawQueries } from './queries.ts';
import { peakMegabytes } from './server.ts';
import { type Pair, note, report, ripgrep, timed } from './timing.ts';

const EVERYWHERE = ['--workspace', FOLDER, '--file-pattern', '*'];

test('one-shot calls', () => {
  console.log('\nCommand line');
  const queries = drawQueries().slice(0, 21);
  ripgrep('warm the page cache');
  for (const command of ['search', 'count']) {
    const pair = (query: string): Pair => [timed(CLI, command, query, ...EVERYWHERE)[0], ripgrep(query).time];
    report(
      command,
      queries.map(({ query }) => pair(query)),
    );
  }
  note('list --recursive', `${timed(CLI, 'list', '.', '--recursive', '--workspace', FOLDER)[0].toFixed(0)} ms`);
});

test('an export of every line with an e', async () => {
  const target = path.join(temporaryFolder(), 'matches.csv');
  const start = performance.now();
  const child = spawn(CLI, ['search', 'e', '--exact-forms', '--json', '--export', target, ...EVERYWHERE]);
  let peak = 0;
  const watching = setInterval(() => (peak = peakMegabytes(child.pid) || peak), 20);
  child.on('exit', () => clearInterval(watching));
  const [printed] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  const [seconds, matches] = [(performance.now() - start) / 1000, JSON.parse(printed).total_matches];
  note('export to CSV', `${matches} matches, ${seconds.toFixed(1)} s, peak ${peak} MB`);
  expect(matches).toBe(ripgrep('e').total);
});
