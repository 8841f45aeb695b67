<!-- Saved searches and the history, each of which comes back with its tab and filters. -->
<script lang="ts">
  import Clock from '@lucide/svelte/icons/clock';
  import Star from '@lucide/svelte/icons/star';

  import IconButton from '../controls/IconButton.svelte';
  import Popover from '../controls/Popover.svelte';
  import { sameSearch, search } from '../stores/search.svelte';
  import { settings } from '../stores/settings.svelte';
  import { t } from '../text';
  import type { SearchRequest } from '../types/SearchRequest';
  import { describe } from './filters';

  let open = $state(false);
  const isSaved = (request: SearchRequest) => settings.current.saved.some((saved) => sameSearch(saved, request));
  const history = $derived(settings.current.history.filter((request) => !isSaved(request)));

  function repeat(request: SearchRequest) {
    open = false;
    search.change(request);
    search.acted();
  }
</script>

{#snippet star(request: SearchRequest, testid?: string)}
  {const saved = $derived(isSaved(request))}
  <span class={['star', { saved }]}>
    <IconButton
      icon={Star}
      label={saved ? t.search.unsave : t.search.save}
      data-testid={testid}
      onclick={() => settings.change({ kind: 'save', request, saved: !saved })}
    />
  </span>
{/snippet}

{#snippet rows(requests: SearchRequest[], testid: string)}
  {#each requests as request (JSON.stringify(request))}
    <div class="row">
      <button class="menu-item" data-testid={testid} onclick={() => repeat(request)}>
        <span class="truncate">{request.terms.query}</span>
        <span class="truncate muted small">{describe(request)}</span>
      </button>
      {@render star(request)}
    </div>
  {/each}
{/snippet}

{#if search.active}{@render star(search.request, 'save-search')}{/if}
<Popover label={t.search.historyAndSaved} icon={Clock} align="end" testid="history" bind:open>
  <div class="menu">
    {#if settings.current.saved.length > 0}
      <h2 class="menu-heading">{t.search.saved}</h2>
      {@render rows(settings.current.saved, 'saved-search')}
      <div class="menu-separator"></div>
    {/if}
    <div class="row">
      <h2 class="menu-heading">{t.search.history}</h2>
      {#if settings.current.history.length > 0}
        <button
          class="link small"
          data-testid="clear-history"
          onclick={() => settings.change({ kind: 'clear_history' })}
        >
          {t.search.clearHistory}
        </button>
      {/if}
    </div>
    {@render rows(history, 'past-search')}
    {#if history.length === 0}<p class="muted">{t.search.noHistory}</p>{/if}
  </div>
</Popover>

<style>
  .menu {
    width: 340px;
    max-height: 420px;
    overflow: hidden auto;
  }

  .row {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }

  .menu-item {
    display: grid;
    gap: 0;
    min-width: 0;
  }

  .link,
  p {
    padding: var(--space-1) var(--space-2);
  }

  .star {
    display: flex;
  }

  .saved :global(svg) {
    color: var(--series-0);
    fill: currentColor;
  }
</style>
