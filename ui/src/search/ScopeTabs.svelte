<!-- The tabs, each with its count for the current query. -->
<script lang="ts">
  import Folder from 'icon:folder.svelte';
  import PanelLeft from 'icon:panel-left.svelte';
  import X from 'icon:x.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { panes } from '../stores/panes.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { count, t } from '../text';
  import { openTab, removeTab, type Tab, tabName, tabOf, tabs } from './tabs';

  const all = $derived(tabs());
  const current = $derived(tabOf(search.request));
  const answer = $derived(search.error || search.byMeaning || workspace.checking.error ? null : search.answer);

  const foldersOf = (tab: Tab) => workspace.scopes.find(({ scope }) => scope === tab.scope);

  const same = (a: Tab, b: Tab) => a.scope === b.scope && a.folder === b.folder;

  function totalOf(tab: Tab) {
    if (!answer) return undefined;
    // "Search in this folder" narrows the tab that it is in.
    if (same(tab, tabOf(answer.ask.request))) return answer.summary.total;
    if (tab.folder !== null) return answer.summary.folders[answer.ask.folders.indexOf(tab.folder)];
    return answer.summary.scopes.find(({ scope }) => scope === tab.scope)?.total;
  }

  function tooltip(tab: Tab) {
    if (tab.folder !== null) return t.search.covers([tab.folder]);
    if (tab.scope === 'workspace') return t.search.coversAll;
    const found = foldersOf(tab);
    return found && (found.folders.length > 0 ? t.search.covers(found.folders) : t.search.lookedFor(found.looked_for));
  }

  function press(event: KeyboardEvent & { currentTarget: HTMLElement }, tab: Tab, at: number) {
    const removing = event.key === 'Delete' && tab.folder !== null;
    const targets: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const target = removing ? 0 : targets[event.key];
    if (target === undefined || event.altKey) return;
    event.preventDefault();
    const index = (target + all.length) % all.length;
    const button = event.currentTarget.parentElement?.children[index];
    if (button instanceof HTMLElement) {
      button.focus();
      button.click();
    }
    if (removing && tab.folder !== null) removeTab(tab.folder);
  }

  function click(event: MouseEvent, tab: Tab) {
    const onCross = event.target instanceof Element && event.target.closest('.remove') !== null;
    if (onCross && tab.folder !== null) removeTab(tab.folder);
    else openTab(tab);
  }
</script>

<div class="row">
  <IconButton
    icon={PanelLeft}
    label={panes.sizes.files_shown ? t.files.hide : t.files.show}
    onclick={() => panes.showFiles(!panes.sizes.files_shown)}
  />
  <div role="tablist" class={{ many: workspace.tabs.length > 0 }} aria-label={t.search.where}>
    {#each all as tab, at (`${tab.scope}/${tab.folder ?? ''}`)}
      {const selected = $derived(same(tab, current))}
      {const total = $derived(totalOf(tab))}
      <button
        class={{ empty: total === 0 || foldersOf(tab)?.folders.length === 0 }}
        role="tab"
        aria-selected={selected}
        aria-controls="panes"
        aria-keyshortcuts={tab.folder === null ? undefined : 'Delete'}
        tabindex={selected ? 0 : -1}
        title={tooltip(tab)}
        data-testid="tab-{tab.folder ?? tab.scope}"
        onclick={(event) => click(event, tab)}
        onkeydown={(event) => press(event, tab, at)}
      >
        {#if tab.folder !== null}<Folder />{/if}
        <span class="truncate">{tabName(tab)}</span>
        {#if total !== undefined}<span class="badge number">{count(total)}</span>{/if}
        {#if tab.folder !== null}<span class="remove" title={t.files.removeTab}><X /></span>{/if}
      </button>
    {/each}
  </div>
</div>

<style>
  .row {
    display: flex;
    align-items: start;
    gap: var(--space-1);
    padding: 0 var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  .row > :global(.button) {
    margin: 2px 0 0 3px;
  }

  [role='tablist'] {
    display: flex;
    min-width: 0;
    margin-bottom: -1px;
  }

  /* The built-in tabs alone keep to one row, or the window would jump as their counts grow. */
  .many {
    flex-wrap: wrap;
  }

  button {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
    max-width: 240px;
    height: 34px;
    padding: 0 10px 2px;
    border-radius: var(--radius) var(--radius) 0 0;
  }

  @media (width < 1024px) {
    button:has(.badge) {
      gap: 4px;
      padding-inline: 6px;
    }
  }

  button:hover {
    background: var(--hover);
  }

  button :global(svg) {
    width: 14px;
    height: 14px;
  }

  .badge {
    flex: none;
    min-width: 20px;
    text-align: center;
  }

  .empty {
    color: var(--text-muted);
  }

  .empty .badge {
    background: none;
  }

  [aria-selected='true'] {
    color: var(--accent);
  }

  [aria-selected='true'] .badge {
    background: var(--accent-soft);
    color: var(--accent);
  }

  [aria-selected='true']::after {
    position: absolute;
    inset: auto 8px 0;
    height: 2px;
    border-radius: 1px;
    background: var(--accent);
    content: '';
  }

  .remove {
    display: flex;
    margin-inline-end: -4px;
    padding: 2px;
    border-radius: 4px;
    color: var(--text-muted);
  }

  .remove:hover {
    background: var(--hover);
  }
</style>
