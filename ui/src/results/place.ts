/** Where the user is in the result list, told by matches and not by positions, which change with the files. */

import type { KnownMatch } from '../types/KnownMatch';
import { type Entry, PAGE } from './rows';

/** Of positions among a search's matches. The second is the one after the last. */
export type Range = [number, number];

/** More new matches than this within a stretch are left as a gap, so that keeping the place stays quick. */
const MOST_NEW = 1000;

interface Mark {
  known: KnownMatch;
  position: number;
}

export interface ListPlace {
  /** The first and the last of each run of fetched matches. */
  stretches: [Mark, Mark][];
  /** The matches that are being read. */
  read: Mark[];
}

const markOf = ({ group, match }: Entry): Mark => ({
  known: { path: group.path, id: match.id },
  position: match.position,
});

export function placeIn(entries: Entry[], read: Entry[]): ListPlace {
  const apart = (at: number) => entries[at - 1]?.match.position !== (entries[at]?.match.position ?? NaN) - 1;
  const lasts = entries.filter((_, at) => apart(at + 1));
  const firsts = entries.filter((_, at) => apart(at));
  return { stretches: firsts.map((first, at) => [markOf(first), markOf(lasts[at] ?? first)]), read: read.map(markOf) };
}

const marksIn = ({ stretches, read }: ListPlace) => [...stretches.flat(), ...read];

export function knownIn(place: ListPlace): KnownMatch[] {
  return marksIn(place).map(({ known }) => known);
}

/** What to fetch so that the list holds what it did, given where each of `knownIn(place)` is now. */
export function rangesFor(place: ListPlace, positions: (number | null)[]): Range[] {
  const now = new Map(marksIn(place).map((mark, at) => [mark, positions[at] ?? null]));
  const ranges: Range[] = [[0, PAGE]];
  let moved = 0;
  for (const [first, last] of place.stretches) {
    const length = last.position + 1 - first.position;
    const from = first.position === 0 ? 0 : (now.get(first) ?? Math.max(first.position + moved, 0));
    const to = Math.min((now.get(last) ?? from + length - 1) + 1, from + length + MOST_NEW);
    ranges.push([from, Math.max(to, from + 1)]);
    moved = to - 1 - last.position;

    for (const mark of place.read.filter(({ position }) => first.position <= position && position <= last.position)) {
      const at = now.get(mark) ?? null;
      const [head, tail] = [mark.position - first.position, last.position + 1 - mark.position];
      if (at !== null) ranges.push([Math.max(at - Math.min(head, PAGE), 0), at + Math.min(tail, PAGE)]);
    }
  }
  return merged(ranges);
}

function merged(ranges: Range[]): Range[] {
  const all: Range[] = [];
  for (const [from, to] of ranges.sort(([a], [b]) => a - b)) {
    const last = all.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else all.push([from, to]);
  }
  return all;
}
