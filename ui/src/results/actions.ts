/** What can be done with a row of the result list. */

import type { MenuItem } from '../controls/menu';
import { copyItem, fileActions, itemActions } from '../reader/actions';
import { anchorOf } from '../reader/anchor';
import { copyPath } from '../stores/notices.svelte';
import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import { t } from '../text';
import type { Unit } from '../types/Unit';
import type { View } from '../types/View';
import type { ResultList } from './list.svelte';
import type { Row } from './rows';

/** Opens a row in the reader. A file opens at its first match. */
export function open(row: Row, unit: Unit, view?: View) {
  const item = row.kind === 'item' ? row.item : row.match.items.find(({ is_match }) => is_match);
  reader.show({ path: row.group.path, ...(item && { at: anchorOf(item, unit) }), ...(view && { view }) });
  search.acted();
}

export function isOpen(row: Row): boolean {
  return row.kind === 'item' && reader.place?.path === row.group.path && reader.match?.id === row.item.id;
}

/** Copies all of a row's words, however few of them are shown, or a file's path. */
export function copy(row: Row, unit: Unit) {
  const { path } = row.group;
  if (row.kind === 'item') copyItem(path, row.item, unit);
  else copyPath(path);
  search.acted();
}

export function actionsFor(row: Row, list: ResultList): MenuItem[] {
  const { path } = row.group;
  return [
    ...(row.kind === 'item' ? [...itemActions(path, row.item, list.unit), 'separator' as const] : []),
    ...fileActions(path),
    'separator',
    { label: t.results.foldAll, select: () => list.entries.forEach(({ group }) => list.folded.add(group.path)) },
    { label: t.results.unfoldAll, select: () => list.folded.clear(), disabled: list.folded.size === 0 },
  ];
}
