// Tool calls, in an open workspace and from a start. A wrong total fails; a time never does.

import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../window/support/index.ts';
import { CLI, FOLDER, drawQueries } from './queries.ts';
import { type Server, startServer, withHome } from './server.ts';
import { type Pair, fasterPeer, geometricMean, median, note, report, ripgrep, timed } from './timing.ts';

const UNITS = ['passage', 'line'];
const queries = drawQueries();

/** Loading takes a few times as long as the first answer, which reads the same files. */
async function loaded(home: string, unit: string, ...flags: string[]): Promise<Server> {
  ripgrep('warm the page cache');
  const server = await startServer(home, ...flags);
  await setTimeout(3000 + 30 * (await server.call('SEARCH', { query: 'open the workspace', unit })).time);
  return server;
}

test.for([['passage'], ['line'], ['line', '--no-watch']])('SEARCH %s', async ([unit = '', ...flags]) => {
  console.log(`\nSEARCH by ${unit} ${flags}`);
  const [server, kinds] = [await loaded(temporaryFolder(), unit, ...flags), new Map<string, Pair[]>()];
  for (const { kind, query } of queries) {
    const [ours, theirs] = [await server.call('SEARCH', { query, unit }), fasterPeer(query)];
    kinds.set(kind, [...(kinds.get(kind) ?? []), [ours.time, theirs.time]]);
    // A peer knows only lines.
    if (unit !== 'line') continue;
    expect.soft((await server.call('SEARCH', { query, exact_forms: true })).total, query).toBe(theirs.total);
  }
  const ratios = Array.from(kinds, ([kind, pairs]) => report(kind, pairs));
  note('overall', `${geometricMean(ratios).toFixed(1)}x, worst kind ${Math.min(...ratios).toFixed(1)}x`);
  note('peak memory', `${server.peakMegabytes()} MB`);
});

test.for(UNITS)('the first answer by %s', async (unit) => {
  console.log(`\nStart to first answer, by ${unit}`);
  const kept = temporaryFolder();
  (await loaded(kept, unit)).stop();
  const served = async (home: string, query: string) => {
    const [start, server] = [performance.now(), await startServer(home)];
    await server.call('SEARCH', { query, unit });
    server.stop();
    return performance.now() - start;
  };
  const everywhere = ['--workspace', FOLDER, '--file-pattern', '*', '--unit', unit];
  const ways: Record<string, (query: string) => Promise<number> | number> = {
    'with no cache': (query) => served(temporaryFolder(), query),
    reopened: (query) => served(kept, query),
    'one-shot search': (query) => timed([CLI, 'search', query, ...everywhere], withHome(kept))[0],
    'one-shot count': (query) => timed([CLI, 'count', query, ...everywhere], withHome(kept))[0],
  };
  for (const [name, ours] of Object.entries(ways)) {
    const pairs: Pair[] = [];
    for (const { query } of queries.slice(0, 7)) pairs.push([await ours(query), fasterPeer(query).time]);
    report(name, pairs, median);
  }
});

test('filters and COUNT', async () => {
  console.log('\nOther calls, by passage');
  const server = await loaded(temporaryFolder(), 'passage');
  const calls: [string, string, object][] = [
    ['SEARCH', 'SEARCH', {}],
    ['SEARCH with dates', 'SEARCH', { date_from: '2025-01-01', date_to: '2025-12-31' }],
    ['SEARCH with a speaker', 'SEARCH', { speaker: 'character' }],
    ['SEARCH with a field', 'SEARCH', { where: { kind: 'memory' } }],
    ['COUNT by day', 'COUNT', {}],
  ];
  const peers = queries.map(({ query }) => ripgrep(query).time);
  for (const [name, tool, more] of calls) {
    const pairs: Pair[] = [];
    for (const [number, { query }] of queries.entries()) {
      pairs.push([(await server.call(tool, { query, unit: 'passage', ...more })).time, peers[number] ?? NaN]);
    }
    report(name, pairs);
    report('  its worst query', pairs.toSorted(([a, b], [c, d]) => b / a - d / c).slice(0, 1));
  }
  report('COUNT of 焦虑 by day', [[(await server.call('COUNT', { query: '焦虑' })).time, ripgrep('焦虑').time]]);
});
