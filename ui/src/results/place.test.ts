import { expect, test } from 'vitest';

import type { ResultGroup } from '../types/ResultGroup';
import { knownIn, placeIn, type Range, rangesFor } from './place';
import type { Entry } from './rows';

const group: ResultGroup = { path: 'a.md', title: null, date: null, count: 0, end: null, matches: [] };
const entry = (position: number): Entry => ({
  group,
  match: { position, id: String(position), copies: 0, apart: false, items: [] },
});

/** What is fetched for a list that held `held` and was read at `read`, once each match has moved to `moved`. */
function refetched(held: Range[], read: number, moved: (position: number) => number | null): Range[] {
  const entries = held.flatMap(([from, to]) => Array.from({ length: to - from }, (_, at) => entry(from + at)));
  const place = placeIn(entries, [entry(read)]);
  const positions = knownIn(place).map(({ id }) => moved(Number(id)));
  return rangesFor(place, positions);
}

const PAST_A_FOLDED_FILE: Range[] = [
  [0, 100],
  [5000, 5100],
];

test('what was fetched beyond a folded file is fetched again, wherever it has moved to', () => {
  expect(refetched(PAST_A_FOLDED_FILE, 5050, (at) => at)).toEqual(PAST_A_FOLDED_FILE);
  expect(refetched(PAST_A_FOLDED_FILE, 5050, (at) => at + 7)).toEqual([
    [0, 107],
    [5007, 5107],
  ]);
});

test('a flood of earlier matches is left as a gap before those that are being read', () => {
  expect(refetched([[0, 200]], 150, (at) => at + 50_000)).toEqual([
    [0, 1200],
    [50_050, 50_200],
  ]);
});

test('matches that are gone are replaced by those now at their positions', () => {
  expect(refetched(PAST_A_FOLDED_FILE, 5050, () => null)).toEqual(PAST_A_FOLDED_FILE);
});
