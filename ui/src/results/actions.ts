/** What can be done with a row of the result list. */

import Braces from '@lucide/svelte/icons/braces';
import Copy from '@lucide/svelte/icons/copy';

import type { MenuItem } from '../controls/menu';
import { copyLine, fileActions } from '../reader/actions';
import { copyPath } from '../stores/notices.svelte';
import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import { t } from '../text';
import type { View } from '../types/View';
import type { ResultList, Row } from './list.svelte';

/** Opens a row in the reader. A file opens at its first match. */
export function open(row: Row, { view, replace }: { view?: View; replace?: boolean } = {}) {
  const item = row.kind === 'item' ? row.item : row.group.items.find(({ hit }) => hit);
  reader.open({ path: row.group.path, ...(item?.hit ?? item?.at), ...(view && { view }) }, replace);
  search.acted();
}

/** Copies a row's whole line, or a file's path. */
export function copy(row: Row) {
  const { path } = row.group;
  if (row.kind === 'item') copyLine(path, (row.item.hit ?? row.item.at).line);
  else copyPath(path);
  search.acted();
}

export function actionsFor(row: Row, list: ResultList): MenuItem[] {
  const { path } = row.group;
  const forLine: MenuItem[] = [
    { label: t.results.copyLine, icon: Copy, select: () => copy(row) },
    { label: t.results.rawLine, icon: Braces, select: () => open(row, { view: 'plain' }) },
    'separator',
  ];
  return [
    ...(row.kind === 'item' ? forLine : []),
    ...fileActions(path),
    'separator',
    { label: t.results.foldAll, select: () => list.groups.forEach((group) => list.folded.add(group.path)) },
    { label: t.results.unfoldAll, select: () => list.folded.clear(), disabled: list.folded.size === 0 },
  ];
}
