/** Which rows of the result list are being read, and bringing the same rows back when the list has changed. */

import type { VirtualizerHandle } from 'virtua/svelte';

import { isMatch, type Row, rowKey } from './rows';

/** An edit can take a row away, so a few are noted. */
const MOST_SIGHTS = 4;

/** A row in view, and how many pixels below the top of the pane it begins. */
export interface Sight {
  row: Row;
  index: number;
  top: number;
}

/** The best to hold still come first: the open match, then the others, then any row. */
export function sightsOf(virtual: VirtualizerHandle, rows: Row[], isOpen: (row: Row) => boolean): Sight[] {
  const scrolled = virtual.getScrollOffset();
  const first = virtual.findItemIndex(scrolled);
  const all = rows
    .slice(first, virtual.findItemIndex(scrolled + virtual.getViewportSize()) + 1)
    .map((row, at) => ({ row, index: first + at, top: virtual.getItemOffset(first + at) - scrolled }));
  // Whoever is at the top with nothing open is waiting for what comes first.
  if (scrolled === 0 && !all.some(({ row }) => isOpen(row))) return [];
  const rank = ({ row }: Sight) => (isOpen(row) ? 0 : isMatch(row) ? 1 : 2);
  return all.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SIGHTS);
}

/** Where a row is among `rows`, or -1. */
export function indexOf(row: Row, rows: Row[]): number {
  const key = rowKey(row);
  return rows.findIndex((other) => other.match.id === row.match.id && rowKey(other) === key);
}

/** Puts the first of `sights` that is still a row back where it was. A list that has not `moved` is left alone. */
export function bringBack(virtual: VirtualizerHandle, rows: Row[], sights: Sight[], moved: boolean) {
  for (const { row, index, top } of sights) {
    const now = indexOf(row, rows);
    if (now < 0) continue;
    if (moved || now !== index) virtual.scrollToIndex(now, { offset: -top });
    return;
  }
}
