/** What can be done with the open file, and with its links. */

import FolderOpen from '@lucide/svelte/icons/folder-open';
import LinkIcon from '@lucide/svelte/icons/link';

import { api } from '../api';
import type { MenuItem } from '../controls/menu';
import { copyPath, copyText, notices, reveal } from '../stores/notices.svelte';
import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import { t } from '../text';
import type { Link } from '../types/Link';
import { focusSearchBox } from '../window/shortcuts';

export function fileActions(path: string): MenuItem[] {
  return [
    { label: t.common.copyPath, icon: LinkIcon, select: () => copyPath(path) },
    { label: t.common.reveal, icon: FolderOpen, select: () => reveal(path) },
  ];
}

/** Copies a whole line as the file has it, however little of it is shown. */
export function copyLine(path: string, line: number) {
  api.lineText(search.answer?.id ?? null, path, line).then(copyText, notices.fail);
}

/** Closes the reader, and hands the keyboard back to where the file was found. */
export function closeReader() {
  reader.close();
  if (search.list) search.list.focus();
  else focusSearchBox();
}

export function follow(from: string, link: Link) {
  if (link.to === 'address') {
    copyText(link.address);
    return;
  }
  api.followLink(from, link.name, link.heading).then((target) => {
    if (!target) notices.say(t.reader.noSuchPage(link.name));
    else if (link.heading && target.line === null) notices.say(t.reader.noSuchHeading(link.heading));
    if (target) reader.open({ path: target.path, ...(target.line !== null && { line: target.line }) });
  }, notices.fail);
}
