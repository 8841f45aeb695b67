/** Places in a file. */

import type { Item } from '../types/Item';
import type { Spot } from '../types/Spot';

export function compare(a: Spot, b: Spot): number {
  return a.line - b.line || a.column - b.column;
}

export function keyOf({ line, column }: Spot): string {
  return `${String(line)}:${String(column)}`;
}

export const START: Spot = { line: 1, column: 0 };

/** The index of the item that holds a place, or -1 if that lies outside the items. */
export function holderOf(items: Item[], spot: Spot): number {
  const index = items.findLastIndex(({ at }) => compare(at, spot) <= 0);
  return spot.line > (items[index]?.last_line ?? 0) ? -1 : index;
}
