/** Places in a file, which outlast edits elsewhere in it. */

import type { Anchor } from '../types/Anchor';
import type { Item } from '../types/Item';
import type { Unit } from '../types/Unit';

export function anchorOf({ id, line, number }: Item, unit: Unit = 'passage', path?: string): Anchor {
  return { id, unit, line, number, path: path ?? null };
}

export function anchorAtLine(line: number): Anchor {
  return { id: null, unit: 'line', line };
}
