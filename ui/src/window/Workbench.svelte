<!-- An open workspace: the search bar and tabs, then the files, the results and the reader side by side. -->
<script lang="ts">
  import { onMount, untrack } from 'svelte';

  import FilePane from '../files/FilePane.svelte';
  import Overview from '../overview/Overview.svelte';
  import MissingScope from '../search/MissingScope.svelte';
  import ResultsPane from '../search/ResultsPane.svelte';
  import ScopeTabs from '../search/ScopeTabs.svelte';
  import SearchBar from '../search/SearchBar.svelte';
  import { files } from '../stores/files.svelte';
  import { memory } from '../stores/memory.svelte';
  import { panes } from '../stores/panes.svelte';
  import { quotes } from '../stores/quotes.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import WorkspaceLost from '../workspace/WorkspaceLost.svelte';
  import WorkspaceNews from '../workspace/WorkspaceNews.svelte';
  import Splitter from './Splitter.svelte';
  import StatusBar from './StatusBar.svelte';

  /** The launch does not wait for the reader's code, and the first click should not either. */
  const FETCH_READER_AFTER_MS = 400;
  const fetchReader = () => import('../reader/Reader.svelte');

  panes.restore();
  search.reset();
  files.reset();
  reader.reset();
  memory.reset();
  quotes.reset();

  let width = $state(1);
  const ownTabs = $derived(workspace.tabs.join('\n'));
  const reading = $derived(reader.place !== null);
  const beside = $derived(quotes.isShown || search.active || memory.isShown || search.missing !== null);

  onMount(() => void setTimeout(fetchReader, FETCH_READER_AFTER_MS));

  $effect(() => {
    void [workspace.changes, ownTabs];
    untrack(search.refresh);
    untrack(quotes.refresh);
  });
</script>

<div class="workbench" data-testid="workbench">
  <header>
    <h1 class="visually-hidden">{t.common.appName}</h1>
    <SearchBar />
    <ScopeTabs />
    <WorkspaceNews />
  </header>

  <main id="panes">
    {#if workspace.checking.error}
      <WorkspaceLost error={workspace.checking.error} />
    {:else}
      {#if panes.sizes.files_shown}
        <section class="files pane" aria-label={t.files.title} style:width="{panes.sizes.files_width}px">
          <FilePane />
        </section>
        <Splitter
          label={t.files.resize}
          bind:value={panes.sizes.files_width}
          min={180}
          max={520}
          perPixel={1}
          ondone={panes.store}
        />
      {/if}
      <div class="rest" bind:clientWidth={width}>
        {#if beside || !reading}
          <section class={['middle pane', { results: search.active && !quotes.isShown }]} aria-label={t.search.results}>
            {#if quotes.isShown}
              {#await import('../quotes/QuotesPage.svelte') then { default: QuotesPage }}<QuotesPage />{/await}
            {:else if search.missing}
              <MissingScope lookedFor={search.missing} />
            {:else if search.active}
              <ResultsPane />
            {:else if memory.isShown}
              {#await import('../memory/MemoryPage.svelte') then { default: MemoryPage }}<MemoryPage />{/await}
            {:else}
              <Overview />
            {/if}
          </section>
        {/if}
        {#if reading}
          {#if beside}
            <Splitter
              label={t.search.resizeReader}
              bind:value={panes.sizes.reader_percent}
              min={25}
              max={75}
              perPixel={-100 / width}
              ondone={panes.store}
            />
          {/if}
          <section
            class="reader pane"
            aria-label={t.search.reader}
            style:width="{beside ? panes.sizes.reader_percent : 100}%"
          >
            {#await fetchReader() then { default: Reader }}<Reader />{/await}
          </section>
        {/if}
      </div>
    {/if}
  </main>

  <StatusBar />
</div>

<style>
  .workbench {
    display: flex;
    flex-direction: column;
    height: 100%;
  }

  header {
    background: var(--surface-side);
  }

  main,
  .rest {
    display: flex;
    flex: 1;
    min-width: 0;
    min-height: 0;
  }

  .pane {
    position: relative;
    display: flex;
    flex-direction: column;
    overflow: hidden;
    container: pane / size;
  }

  .files {
    flex: none;
    max-width: 40%;
    background: var(--surface-side);
  }

  .middle {
    flex: 1;
    min-width: 260px;
  }

  /* All that is in a container is laid out twice, which each keystroke would pay for. */
  .results {
    container: none;
    contain: strict;
  }

  .reader {
    min-width: 260px;
  }
</style>
