<!-- The totals of a search, and how its matches are shown. -->
<script lang="ts">
  import ArrowUpDown from 'icon:arrow-up-down.svelte';
  import ChartColumn from 'icon:chart-column.svelte';
  import UnfoldVertical from 'icon:unfold-vertical.svelte';

  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import ExportMenu from '../export/ExportMenu.svelte';
  import MeaningSwitch from '../recall/MeaningSwitch.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import type { Summary } from '../types/Summary';
  import BackButton from './BackButton.svelte';

  let { summary }: { summary: Summary } = $props();

  const SORTS = ['readable', 'story', 'newest', 'oldest', 'most_matches', 'path'] as const;
  const CONTEXT_SIZES = [0, 1, 2, 3, 5, 10, 20, 50];

  const analysing = $derived(search.view === 'analysis');
  const sorts: MenuItem[] = $derived(
    SORTS.map((sort) => ({
      label: t.search.sorts[sort],
      ...((sort === 'readable' || sort === 'story') && { detail: t.search.sortsExplained[sort] }),
      checked: sort === search.sort,
      select: () => search.setSort(sort),
    })),
  );
  const contexts: MenuItem[] = $derived(
    CONTEXT_SIZES.map((lines) => ({
      label: t.search.contextSize(lines),
      checked: lines === search.contextLines,
      select: () => search.setContextLines(lines),
    })),
  );

  function toggleAnalysis() {
    search.view = analysing ? 'results' : 'analysis';
    if (search.view === 'results') return;
    // Charts need the width.
    reader.close();
    search.acted();
  }
</script>

<div class="header">
  {#if search.canGoBack}<BackButton />{/if}
  <p class="truncate number" role="status" data-testid="totals">
    <strong>{t.search.matches(summary.total)}</strong>
    {#if summary.total > 0}<span class="files muted">· {t.search.inFiles(summary.files_matched)}</span>{/if}
  </p>
  {#if summary.query !== '' && !analysing}<MeaningSwitch />{/if}
  <div class="tools">
    {#if summary.total > 0 && !analysing}
      <Menu
        label={t.search.sort}
        text={search.sort === 'readable' ? t.search.sort : t.search.sorts[search.sort]}
        icon={ArrowUpDown}
        items={sorts}
        testid="sort"
      />
      <Menu
        label={t.search.contextExplained}
        text={t.search.context}
        icon={UnfoldVertical}
        items={contexts}
        testid="context"
      />
    {/if}
    {#if summary.total > 0 || analysing}
      <button
        class={['button', { on: analysing }]}
        aria-pressed={analysing}
        title={t.search.analysisExplained}
        data-testid="analysis"
        onclick={toggleAnalysis}
      >
        <ChartColumn /><span class="truncate">{t.search.analysis}</span>
      </button>
    {/if}
    {#if summary.total > 0}<ExportMenu />{/if}
  </div>
</div>

<style>
  .header {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    justify-content: end;
    gap: 0 2px;
    min-height: var(--bar-height);
    padding: 4px var(--space-2) 4px var(--space-3);
    border-bottom: 1px solid var(--border);
    container: header / inline-size;
  }

  p {
    flex: 1 0 auto;
    max-width: 100%;
  }

  /* In a narrow pane they go to the next line together. */
  .tools {
    display: flex;
    gap: 2px;
    min-width: 0;
  }

  .tools :global(.button) {
    flex-shrink: 1;
    min-width: 0;
  }

  strong {
    font-weight: 600;
  }

  .header :global(.button:not(.on) .lucide) {
    color: var(--text-muted);
  }

  /* In a narrow pane the words stay and the icons go, for words are what a newcomer can read. */
  @container header (width < 720px) {
    .header :global(.button:not(.icon)) {
      padding: 0 5px;
    }

    .header :global(.button:not(.icon) .lucide) {
      display: none;
    }
  }

  @container header (width < 580px) {
    .files {
      display: none;
    }
  }
</style>
