/** The tabs: the scopes that this workspace shows, then the folders that the user made tabs of. */

import { reader } from '../stores/reader.svelte';
import { search } from '../stores/search.svelte';
import { workspace } from '../stores/workspace.svelte';
import { t } from '../text';
import type { Scope } from '../types/Scope';
import type { SearchRequest } from '../types/SearchRequest';

export type Tab = Pick<SearchRequest, 'scope' | 'folder'>;

/** Shown even without a folder, so that they can say where they looked. */
const ALWAYS: Scope[] = ['workspace', 'memory_bench', 'diary', 'prompts', 'saved'];

export function tabs(): Tab[] {
  const others = workspace.scopes
    .filter(({ scope, folders }) => !ALWAYS.includes(scope) && (folders.length > 0 || scope === search.request.scope))
    .map(({ scope }) => scope);
  return [
    ...[...ALWAYS, ...others].map((scope) => ({ scope, folder: null })),
    ...workspace.tabs.map((folder) => ({ scope: 'workspace' as const, folder })),
  ];
}

/** The tab that a request is in. A folder that is not a tab only narrows its scope's tab. */
export function tabOf({ scope, folder }: Tab): Tab {
  return { scope, folder: scope === 'workspace' && folder !== null && workspace.tabs.includes(folder) ? folder : null };
}

/** A folder is called by as much of the end of its path as tells it from every other tab. */
export function tabName({ scope, folder }: Tab): string {
  if (folder === null) return t.common.scopes[scope];
  const others = [...workspace.tabs.filter((other) => other !== folder), ...Object.values(t.common.scopes)];
  const names = folder.split('/');
  const endings = names.map((_, at) => names.slice(-1 - at).join('/'));
  return endings.find((ending) => !others.some((other) => `/${other}`.endsWith(`/${ending}`))) ?? folder;
}

export function openTab({ scope, folder }: Tab) {
  search.change({ scope, folder });
  // Without a query the reader fills the window, and would hide the tab's overview.
  if (!search.active) reader.close();
}

export function removeTab(folder: string) {
  if (search.request.folder === folder) search.change({ folder: null });
  workspace.setTab(folder, false);
}
