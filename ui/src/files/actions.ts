/** What can be done with a file or folder of the list. */

import Copy from '@lucide/svelte/icons/copy';
import FolderOpen from '@lucide/svelte/icons/folder-open';
import FolderPlus from '@lucide/svelte/icons/folder-plus';
import Languages from '@lucide/svelte/icons/languages';
import Search from '@lucide/svelte/icons/search';
import X from '@lucide/svelte/icons/x';

import type { MenuItem } from '../controls/menu';
import { removeTab } from '../search/tabs';
import { dialogs } from '../stores/dialogs.svelte';
import { copyPath, reveal } from '../stores/notices.svelte';
import { search } from '../stores/search.svelte';
import { workspace } from '../stores/workspace.svelte';
import { t } from '../text';
import type { Entry } from '../types/Entry';
import { focusSearchBox } from '../window/shortcuts';

export function actionsFor(entry: Entry): MenuItem[] {
  return [
    ...(entry.is_folder ? folderActions(entry.path) : fileActions(entry)),
    { label: t.common.copyPath, icon: Copy, select: () => copyPath(entry.path) },
    { label: t.common.reveal, icon: FolderOpen, select: () => reveal(entry.path) },
  ];
}

function folderActions(folder: string): MenuItem[] {
  const searchHere = () => {
    search.change({ folder });
    focusSearchBox();
  };
  return [
    { label: t.files.searchHere, icon: Search, select: searchHere },
    workspace.tabs.includes(folder)
      ? { label: t.files.removeTab, icon: X, select: () => removeTab(folder) }
      : { label: t.files.makeTab, icon: FolderPlus, select: () => workspace.setTab(folder, true) },
    'separator',
  ];
}

function fileActions({ path, skip }: Entry): MenuItem[] {
  // UTF-16 without a byte-order mark passes for binary, so such a file can be given an encoding too.
  if (skip !== null && skip !== 'encoding' && skip !== 'binary') return [];
  const select = () => dialogs.open({ kind: 'encoding', path, paths: [path] });
  return [{ label: t.settings.pickEncoding, icon: Languages, select }, 'separator'];
}
