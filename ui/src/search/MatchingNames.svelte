<!-- The files whose names match the query, in a line above the results that unfolds. -->
<script lang="ts">
  import FileText from 'icon:file-text.svelte';

  import Marked from '../controls/Marked.svelte';
  import { files } from '../stores/files.svelte';
  import { panes } from '../stores/panes.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import type { Names } from '../types/Names';

  let { names }: { names: Names } = $props();

  const FOLDED = 2;
  let unfolded = $state(false);
  const shown = $derived(unfolded ? names.files : names.files.slice(0, FOLDED));
  // The file list's filter is plain text.
  const listable = $derived(search.answer?.summary.read_as_regex === false && search.request.terms.any_of.length === 0);

  function open(path: string) {
    search.acted();
    reader.open({ path });
  }

  function listAll() {
    files.nameFilter = search.request.terms.query;
    panes.showFiles(true);
  }
</script>

<div class={['names small', { unfolded }]} data-testid="names">
  <span class="muted fixed">{t.search.namesMatch}</span>
  {#each shown as { path, parts } (path)}
    <button class="name" title={path} onclick={() => open(path)}>
      <FileText /><span class="truncate"><Marked {parts} /></span>
    </button>
  {/each}
  {#if unfolded && names.total > names.files.length}
    {#if listable}
      <button class="link fixed" onclick={listAll}>{t.search.allNames(names.total)}</button>
    {:else}
      <span class="muted fixed">{t.search.moreNames(names.total - names.files.length)}</span>
    {/if}
  {/if}
  {#if names.total > FOLDED}
    <button class="link fixed" aria-expanded={unfolded} onclick={() => (unfolded = !unfolded)}>
      {unfolded ? t.search.fewerNames : t.search.moreNames(names.total - FOLDED)}
    </button>
  {/if}
</div>

<style>
  .names {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1) 6px;
    max-height: 35%;
    padding: 5px var(--space-3);
    overflow: hidden auto;
    border-bottom: 1px solid var(--border);
  }

  .unfolded {
    flex-wrap: wrap;
  }

  .fixed {
    flex: none;
    line-height: 24px;
  }

  .name {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    height: 24px;
    padding: 0 var(--space-2) 0 6px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .name:hover {
    background: var(--hover);
  }

  .name :global(svg) {
    width: 13px;
    color: var(--text-muted);
  }
</style>
