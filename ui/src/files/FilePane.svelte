<!-- The file list, under its name filter and its options. -->
<script lang="ts">
  import SlidersHorizontal from 'icon:sliders-horizontal.svelte';
  import X from 'icon:x.svelte';
  import { untrack } from 'svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { isIme, typed } from '../controls/ime';
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { files } from '../stores/files.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import FileTree from './FileTree.svelte';

  const SORTS = ['name', 'newest', 'oldest', 'largest'] as const;

  let tree = $state<FileTree>();
  const listing = $derived(files.listing);

  const options: MenuItem[] = $derived([
    { heading: t.files.view },
    ...[false, true].map((flat) => ({
      label: flat ? t.files.flat : t.files.tree,
      checked: flat === files.includeSubfolders,
      select: () => (files.includeSubfolders = flat),
    })),
    'separator',
    { heading: t.search.sort },
    ...SORTS.map((sort) => ({
      label: t.files.sorts[sort],
      checked: sort === files.sort,
      select: () => (files.sort = sort),
    })),
  ]);

  $effect(() => {
    void files.browse;
    untrack(() => void files.load());
  });

  let changesSeen = workspace.changes;
  $effect(() => {
    if (workspace.changes !== changesSeen) untrack(files.refresh);
    changesSeen = workspace.changes;
  });

  function press(event: KeyboardEvent) {
    if (isIme(event)) return;
    if (event.key === 'ArrowDown' || event.key === 'Enter') tree?.focus();
    else if (event.key === 'Escape') files.nameFilter = '';
    else return;
    event.preventDefault();
  }
</script>

<div class="tools">
  <div class="filter">
    <input
      class="field"
      data-testid="name-filter"
      aria-label={t.files.filter}
      placeholder={t.files.filter}
      spellcheck="false"
      value={files.nameFilter}
      onkeydown={press}
      {@attach typed((text) => (files.nameFilter = text))}
    />
    {#if files.nameFilter}<IconButton icon={X} label={t.search.clear} onclick={() => (files.nameFilter = '')} />{/if}
  </div>
  <Menu
    label={t.files.options}
    icon={SlidersHorizontal}
    on={files.includeSubfolders || files.sort !== 'name'}
    items={options}
    testid="file-options"
  />
  {#if files.job.slow && listing?.browse !== files.browse}
    <div class="progress"><ProgressBar label={t.common.working} /></div>
  {/if}
</div>

{#if search.missing}
  <p class="muted">{t.files.none}</p>
{:else if files.job.error}
  <p class="muted">{errorText(files.job.error)}</p>
{:else if listing?.rows.length === 0}
  <p class="muted">{listing.browse.name_filter || listing.browse.file_pattern ? t.files.noneFit : t.files.none}</p>
{:else if listing}
  <FileTree rows={listing.rows} browse={listing.browse} bind:this={tree} />
  {#if listing.browse.recursive}
    <div class="total muted small number" data-testid="file-total">
      {t.search.inFiles(listing.rows.filter(({ entry }) => !entry.is_folder).length)}
    </div>
  {/if}
{/if}

<style>
  .tools {
    position: relative;
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding: 0 6px 0 var(--space-2);
  }

  .filter {
    position: relative;
    flex: 1;
  }

  input {
    width: 100%;
    padding-inline-end: var(--control-height);
    border-color: var(--border);
  }

  .filter :global(.button) {
    position: absolute;
    right: 0;
  }

  .progress {
    position: absolute;
    inset: auto var(--space-2) 0;
  }

  p {
    padding: var(--space-5) var(--space-3);
    text-align: center;
    overflow-wrap: anywhere;
  }

  .total {
    padding: var(--space-1) var(--space-3);
    border-top: 1px solid var(--border);
  }
</style>
