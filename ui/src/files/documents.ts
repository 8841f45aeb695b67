/** Opening a Word, Excel, PowerPoint or PDF file in its own program. The core says which files those are. */

import ExternalLink from 'icon:external-link.svelte';

import { api } from '../api';
import type { MenuAction } from '../controls/menu';
import { notices } from '../stores/notices.svelte';
import { settings } from '../stores/settings.svelte';
import { t } from '../text';

/** One item for a document's menus and buttons, and none for any other file. */
export function openActions(path: string): MenuAction[] {
  if (!settings.documentEndings.some((ending) => path.toLowerCase().endsWith(ending))) return [];
  const select = () => void api.openDocument(path).catch(notices.fail);
  return [{ label: t.common.openDocument, icon: ExternalLink, select }];
}
