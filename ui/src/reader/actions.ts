/** What can be done with a file, with one of its items, and with a link. */

import Braces from 'icon:braces.svelte';
import Copy from 'icon:copy.svelte';
import FolderOpen from 'icon:folder-open.svelte';
import LinkIcon from 'icon:link.svelte';

import { api } from '../api';
import { compareWith } from '../compare/action';
import type { MenuItem } from '../controls/menu';
import { makePrivate } from '../files/actions';
import { openActions } from '../files/documents';
import { quoteActions } from '../quotes/actions';
import { moreLikeThis } from '../recall/like.svelte';
import { Job } from '../stores/job.svelte';
import { copyPath, copyText, notices, reveal } from '../stores/notices.svelte';
import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import { t } from '../text';
import type { Item } from '../types/Item';
import type { Link } from '../types/Link';
import type { Unit } from '../types/Unit';
import { focusSearchBox } from '../window/shortcuts';
import { anchorOf } from './anchor';

export function fileActions(path: string): MenuItem[] {
  return [
    ...openActions(path),
    { label: t.common.copyPath, icon: LinkIcon, select: () => copyPath(path) },
    { label: t.common.reveal, icon: FolderOpen, select: () => reveal(path) },
    compareWith(path),
    makePrivate(path),
  ];
}

/** Copies all that an item says, however little of it is shown. */
export function copyItem(path: string, item: Item, unit: Unit) {
  api.passageText(path, unit, item.id).then(copyText, notices.fail);
}

/** The menu of an item, wherever it is drawn. */
export function itemActions(path: string, item: Item, unit: Unit = 'passage'): MenuItem[] {
  const showRaw = () => reader.open({ path, at: anchorOf(item, unit), view: 'plain' });
  return [
    { label: t.reader.copyWords, icon: Copy, select: () => copyItem(path, item, unit) },
    ...quoteActions(path, item, unit),
    ...moreLikeThis(path, item, unit),
    ...(item.location ? [] : [{ label: t.reader.showRaw, icon: Braces, select: showRaw }]),
  ];
}

/** Closes the reader, and hands the keyboard back to where the file was found. */
export function closeReader() {
  reader.close();
  if (search.list) search.list.focus();
  else focusSearchBox();
}

const following = new Job('link');

export async function follow(from: string, link: Link) {
  if (link.to === 'address') {
    copyText(link.target);
    return;
  }
  const target = await following.run((ticket) => api.followLink(ticket, from, link));
  if (following.error) notices.fail(following.error);
  if (target === null) notices.warn(t.reader.noSuchPage(readable(link.target)));
  if (!target) return;
  if (target.missing_heading !== null) notices.warn(t.reader.noSuchHeading(target.missing_heading));
  reader.open({ path: target.path, ...(target.at && { at: target.at }) });
}

function readable(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}
