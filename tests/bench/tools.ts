// Tool calls in an open workspace. A wrong total fails; a time never does.

import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { drawQueries } from './queries.ts';
import { type Server, startServer } from './server.ts';
import { type Pair, fasterPeer, geometricMean, median, note, report, ripgrep } from './timing.ts';

const queries = drawQueries();

/** Loading takes a few times as long as the first answer, which reads the same files. */
async function loaded(...flags: string[]): Promise<Server> {
  ripgrep('warm the page cache');
  const server = await startServer(...flags);
  await setTimeout(3000 + 30 * (await server.call('SEARCH', { query: 'open the workspace' })).time);
  return server;
}

test.for([[[]], [['--no-watch']]])('SEARCH %j', async ([flags]) => {
  console.log(`\nSEARCH ${flags}`);
  const [server, kinds] = [await loaded(...(flags ?? [])), new Map<string, Pair[]>()];
  for (const { kind, query } of queries) {
    const [ours, theirs] = [await server.call('SEARCH', { query }), fasterPeer(query)];
    kinds.set(kind, [...(kinds.get(kind) ?? []), [ours.time, theirs.time]]);
    expect.soft((await server.call('SEARCH', { query, exact_forms: true })).total, query).toBe(theirs.total);
  }
  const ratios = Array.from(kinds, ([kind, pairs]) => report(kind, pairs));
  note('overall', `${geometricMean(ratios).toFixed(1)}x, worst kind ${Math.min(...ratios).toFixed(1)}x`);
  note('peak memory', `${server.peakMegabytes()} MB`);
});

test('the first answer, filters and COUNT', async () => {
  console.log('\nOther calls');
  const firsts: Pair[] = [];
  for (const { query } of queries.slice(0, 7)) {
    const [start, server] = [performance.now(), await startServer()];
    await server.call('SEARCH', { query });
    const ours = performance.now() - start;
    server.stop();
    firsts.push([ours, fasterPeer(query).time]);
  }
  report('start to first answer', firsts, median);

  const server = await loaded();
  const calls: [string, string, object][] = [
    ['SEARCH with dates', 'SEARCH', { date_from: '2025-01-01', date_to: '2025-12-31' }],
    ['SEARCH with a speaker', 'SEARCH', { speaker: 'character' }],
    ['COUNT by day', 'COUNT', {}],
  ];
  const peers = queries.map(({ query }) => ripgrep(query).time);
  for (const [name, tool, more] of calls) {
    const pairs: Pair[] = [];
    for (const [number, { query }] of queries.entries()) {
      pairs.push([(await server.call(tool, { query, ...more })).time, peers[number] ?? NaN]);
    }
    report(name, pairs);
    report('  its worst query', pairs.toSorted(([a, b], [c, d]) => b / a - d / c).slice(0, 1));
  }
  report('COUNT of 焦虑 by day', [[(await server.call('COUNT', { query: '焦虑' })).time, ripgrep('焦虑').time]]);
});
