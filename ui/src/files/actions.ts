/** What can be done with a file or folder of the list. */

import Copy from 'icon:copy.svelte';
import FolderOpen from 'icon:folder-open.svelte';
import FolderPlus from 'icon:folder-plus.svelte';
import Languages from 'icon:languages.svelte';
import Lock from 'icon:lock.svelte';
import Search from 'icon:search.svelte';
import X from 'icon:x.svelte';

import { compareWith } from '../compare/action';
import type { MenuAction, MenuItem } from '../controls/menu';
import { nameOf } from '../paths';
import { removeTab } from '../search/tabs';
import { dialogs } from '../stores/dialogs.svelte';
import { copyPath, notices, reveal } from '../stores/notices.svelte';
import { search } from '../stores/search.svelte';
import { workspace } from '../stores/workspace.svelte';
import { t } from '../text';
import type { Entry } from '../types/Entry';
import { focusSearchBox } from '../window/shortcuts';
import { openActions } from './documents';

const NEVER_TEXT =
  /\.(png|jpe?g|gif|webp|avif|bmp|ico|icns|tiff?|heic|psd|mp[34]|m4a|wav|flac|ogg|mov|mkv|webm|avi|zip|7z|rar|gz|tar|pdf|docx?|xlsx?|pptx?|od[tsp]|ttf|otf|woff2?|exe|db|sqlite3?|onnx|pth?|safetensors|npy|pkl)$/i;

/** Whether choosing an encoding could make it readable. UTF-16 without its byte-order mark passes for binary. */
export const mayBeText = (path: string) => !NEVER_TEXT.test(path);

/** The item for any menu that is about a file. */
export function makePrivate(path: string, isFolder = false): MenuAction {
  const list = (listed: boolean) =>
    workspace.readWith({ kind: 'rule', list: 'private', entry: isFolder ? `${path}/` : path, listed });
  const tell = () => notices.say(t.files.madePrivate(nameOf(path)), () => void list(false).catch(notices.fail));
  return { label: t.files.makePrivate, icon: Lock, select: () => void list(true).then(tell, notices.fail) };
}

export function actionsFor(entry: Entry): MenuItem[] {
  return [
    ...(entry.is_folder ? folderActions(entry.path) : [...openActions(entry.path), ...fileActions(entry)]),
    ...(entry.is_folder || entry.skip ? [] : [compareWith(entry.path)]),
    ...(entry.skip === 'private' ? [] : [makePrivate(entry.path, entry.is_folder)]),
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
  if (skip !== null || !mayBeText(path)) return [];
  const select = () => dialogs.open({ kind: 'encoding', path, paths: [path] });
  return [{ label: t.settings.pickEncoding, icon: Languages, select }, 'separator'];
}
