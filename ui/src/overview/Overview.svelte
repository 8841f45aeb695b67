<!-- What the tab holds and what changed last, in place of results while nothing is searched for. -->
<script lang="ts">
  import FileText from 'icon:file-text.svelte';
  import Folder from 'icon:folder.svelte';
  import { onDestroy, untrack } from 'svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import { folderOf, nameOf, systemNameOf } from '../paths';
  import { type Tab, tabName } from '../search/tabs';
  import { Job } from '../stores/job.svelte';
  import { paced } from '../stores/paced';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { day, days, errorText, isoDay, t } from '../text';
  import type { Overview } from '../types/Overview';
  import HoldingTile from './HoldingTile.svelte';
  import LinkRow from './LinkRow.svelte';

  /** How long the tiles wait for those of memories and claims, so that they mostly appear together. */
  const RECORDS_MS = 40;

  const job = new Job('overview');
  let shown = $state.raw<{ tab: Tab; overview: Overview } | null>(null);
  let gone = false;

  const scope = $derived(search.request.scope);
  const folder = $derived(search.request.folder);
  const tab: Tab = $derived({ scope, folder });
  const isWhole = (tab: Tab) => tab.scope === 'workspace' && tab.folder === null;

  async function load() {
    if (gone) return;
    const asked = tab;
    const ask = (withRecords: boolean) =>
      job.run((ticket) => api.overview(ticket, asked.scope, asked.folder, withRecords));
    // Counting records means reading them, which the rest does not wait for in a large workspace.
    let timer;
    if (shown?.tab !== asked) {
      const quick = await ask(false);
      if (!quick) return;
      timer = setTimeout(() => (shown = { tab: asked, overview: quick }), RECORDS_MS);
    }
    const overview = await ask(true);
    clearTimeout(timer);
    if (overview) shown = { tab: asked, overview };
  }

  const reload = paced(load);
  let lastAsked: Tab | undefined;

  // The scopes arrive once the folders have been walked, and again after each change, so this never starts a walk.
  $effect(() => {
    if (workspace.scopes.length === 0) return;
    const again = lastAsked === tab;
    lastAsked = tab;
    void untrack(again ? reload : load);
  });

  onDestroy(() => {
    gone = true;
    job.cancel();
  });

  function title(tab: Tab) {
    if (!isWhole(tab)) return tabName(tab);
    return workspace.current?.is_sample ? t.workspace.sample : systemNameOf(workspace.current?.root ?? '');
  }

  function when(modified: number) {
    const moment = new Date(modified);
    return isoDay(moment) === isoDay(new Date()) ? t.overview.today(moment.toTimeString().slice(0, 5)) : day(modified);
  }
</script>

{#if job.error}<Banner tone="danger" text={errorText(job.error)} />{/if}
<div class="overview" data-testid="overview">
  <div class="page">
    <div>
      <h2 class="truncate">{title(shown?.tab ?? tab)}</h2>
      {#if !shown && (job.slow || workspace.checking.slow)}
        <p class="muted">{t.workspace.lookingForFiles}</p>
      {:else if shown?.overview.files === 0}
        <p class="muted">{t.overview.empty}</p>
      {/if}
    </div>

    {#if shown}
      {const { files, holdings, folders, changed } = $derived(shown.overview)}
      {#if holdings.length > 0}
        <div class="tiles">
          {#each holdings as holding (holding.kind)}<HoldingTile {holding} />{/each}
        </div>
      {:else if files > 0 && isWhole(shown.tab)}
        <p class="note muted">{t.overview.noLabData}</p>
      {/if}

      {#if files > 0}
        <section class="topics" data-testid="overview-topics">
          {#await import('../topics/TabTopics.svelte') then { default: TabTopics }}
            {#key shown.tab}<TabTopics tab={shown.tab} />{/key}
          {/await}
        </section>
      {/if}

      {#if folders.length > 0}
        <section data-testid="overview-folders">
          <h3>{t.overview.folders}</h3>
          {#each folders as { path, files, dates } (path)}
            <LinkRow
              icon={Folder}
              {path}
              name={path}
              detail={dates ? days(dates.from, dates.to) : ''}
              end={t.search.inFiles(files)}
              onclick={() => search.change({ folder: path })}
            />
          {/each}
        </section>
      {/if}

      {#if changed.length > 0}
        <section data-testid="overview-changed">
          <h3>{t.overview.changed}</h3>
          {#each changed as { path, modified } (path)}
            <LinkRow
              icon={FileText}
              {path}
              name={nameOf(path)}
              detail={folderOf(path)}
              end={when(modified)}
              onclick={() => reader.open({ path })}
            />
          {/each}
        </section>
      {/if}
    {/if}
  </div>
</div>

<style>
  .overview {
    flex: 1;
    overflow: hidden auto;
  }

  .page {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 20px;
    max-width: 820px;
    margin: 0 auto;
    padding: min(4vh, 40px) var(--space-5) var(--space-5);
  }

  h2 {
    font-size: 20px;
    font-weight: 600;
  }

  h3 {
    padding-bottom: 6px;
    font-size: inherit;
    font-weight: 600;
  }

  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(220px, 1fr));
    gap: 10px;
  }

  /* Their room is kept while they are looked for. */
  .topics {
    min-height: 90px;
  }

  .note {
    padding: var(--space-3);
    border-radius: var(--radius-large);
    background: var(--surface-side);
  }
</style>
