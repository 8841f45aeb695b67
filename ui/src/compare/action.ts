/** The way from a file's menu to comparing it with another. */

import Columns2 from 'icon:columns-2.svelte';

import type { MenuAction } from '../controls/menu';
import { dialogs } from '../stores/dialogs.svelte';
import { t } from '../text';

export function compareWith(path: string): MenuAction {
  return { label: t.compare.action, icon: Columns2, select: () => dialogs.open({ kind: 'compare', path }) };
}
