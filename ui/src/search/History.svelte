<!-- Saved searches and the history, each of which comes back with its tab and filters. -->
<script lang="ts">
  import ArrowUp from 'icon:arrow-up.svelte';
  import Clock from 'icon:clock.svelte';
  import Pencil from 'icon:pencil.svelte';
  import Star from 'icon:star.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { entered, isIme } from '../controls/ime';
  import Popover from '../controls/Popover.svelte';
  import { search } from '../stores/search.svelte';
  import { settings } from '../stores/settings.svelte';
  import { t } from '../text';
  import type { SavedSearch } from '../types/SavedSearch';
  import type { SearchRequest } from '../types/SearchRequest';
  import { singleClicks } from '../window/clicks';
  import { requestOf, save, savedAs, unsave, wordsOf } from './saved';

  let open = $state(false);
  /** The key of the saved search whose name is being typed. */
  let naming = $state<string | null>(null);
  const history = $derived(settings.current.history.filter((request) => !savedAs(request)));
  const keyOf = ({ request, dates }: SavedSearch) => JSON.stringify([request, dates]);

  function repeat(request: SearchRequest, saved?: SavedSearch) {
    open = false;
    search.sort = saved?.sort ?? search.sort;
    search.change(request);
    search.acted();
  }

  function rename(saved: SavedSearch, name: string) {
    if (naming === null) return;
    naming = null;
    settings.change({ kind: 'save', search: { ...saved, name: name.trim() }, at: null });
  }

  function leaveOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape' || isIme(event)) return;
    event.stopPropagation();
    naming = null;
  }

  function takeFocus(input: HTMLInputElement) {
    input.focus();
    input.select();
    return entered(() => input.blur())(input);
  }
</script>

{#snippet star(request: SearchRequest, saved: SavedSearch | undefined, testid: string)}
  <span class={['star', { saved }]} {@attach singleClicks}>
    <IconButton
      icon={Star}
      label={saved ? t.search.unsave : t.search.save}
      data-testid={testid}
      onclick={() => (saved ? unsave(saved) : save(request))}
    />
  </span>
{/snippet}

{#snippet entry(request: SearchRequest, saved?: SavedSearch)}
  {const [title, detail] = $derived(wordsOf(request, saved?.name))}
  <button
    class="menu-item"
    data-testid={saved ? 'saved-search' : 'past-search'}
    title={`${title}\n${detail}`}
    onclick={() => repeat(saved ? requestOf(saved) : request, saved)}
  >
    <span class="lines">{title}</span>
    <span class="lines muted small">{detail}</span>
  </button>
{/snippet}

{#if search.active}{@render star(search.request, savedAs(search.request), 'save-search')}{/if}
<Popover label={t.search.historyAndSaved} icon={Clock} align="end" testid="history" bind:open>
  <div class="menu" {@attach singleClicks}>
    {#if settings.current.saved.length > 0}
      <h2 class="menu-heading">{t.search.saved}</h2>
      {#each settings.current.saved as saved, at (keyOf(saved))}
        <div class="row">
          {#if naming === keyOf(saved)}
            <input
              class="field"
              data-testid="search-name"
              aria-label={t.settings.savedSearch.name}
              placeholder={t.settings.savedSearch.name}
              maxlength="80"
              value={saved.name}
              onkeydown={leaveOnEscape}
              onblur={({ currentTarget }) => rename(saved, currentTarget.value)}
              {@attach takeFocus}
            />
          {:else}
            {@render entry(requestOf(saved), saved)}
          {/if}
          <span class="tools">
            {#if at > 0}
              <IconButton
                icon={ArrowUp}
                label={t.settings.savedSearch.moveUp}
                data-testid="move-search-up"
                onclick={() => settings.change({ kind: 'save', search: saved, at: at - 1 })}
              />
            {/if}
            <IconButton
              icon={Pencil}
              label={t.settings.savedSearch.rename}
              data-testid="rename-search"
              onclick={() => (naming = keyOf(saved))}
            />
          </span>
          {@render star(saved.request, saved, 'unsave-search')}
        </div>
      {/each}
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
    {#each history as request (JSON.stringify(request))}
      <div class="row">{@render entry(request)}{@render star(request, undefined, 'save-past-search')}</div>
    {/each}
    {#if history.length === 0}<p class="muted">{t.search.noHistory}</p>{/if}
  </div>
</Popover>

<style>
  .menu {
    width: 420px;
    max-height: min(420px, 100vh - 80px);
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

  /* Searches often differ only near their end, so each gets two lines before it is cut. */
  .lines {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  input {
    flex: 1;
    min-width: 0;
    margin: var(--space-2) var(--space-1);
  }

  .row:not(:hover, :focus-within) .tools {
    opacity: 0;
  }

  .tools,
  .star {
    display: flex;
  }

  .saved :global(svg) {
    color: var(--series-0);
    fill: currentColor;
  }
</style>
