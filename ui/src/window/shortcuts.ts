/** The keys that work anywhere in the window, each with Ctrl, or ⌘ on macOS. */

import { dialogs } from '../stores/dialogs.svelte';
import { panes } from '../stores/panes.svelte';
import { workspace } from '../stores/workspace.svelte';
import { openTab, tabs } from '../search/tabs';

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

/** Puts the cursor in the search box, with its text selected. */
export function focusSearchBox() {
  const box = document.querySelector<HTMLInputElement>('#query');
  box?.focus();
  box?.select();
}

const ACTIONS: Record<string, () => void> = {
  f: focusSearchBox,
  k: focusSearchBox,
  o: () => workspace.choose(),
  b: () => workspace.current && panes.showFiles(!panes.sizes.files_shown),
  ',': () => dialogs.open({ kind: 'settings' }),
};

export function runShortcut(event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || dialogs.current) return;
  const tab = /^[1-9]$/.test(event.key) ? tabs()[Number(event.key) - 1] : undefined;
  const action = tab ? () => openTab(tab) : ACTIONS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
}
