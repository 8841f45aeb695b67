<!-- The lists of quotes, in the middle pane. A search or a mark looks through all of them. -->
<script lang="ts">
  import Copy from 'icon:copy.svelte';
  import Download from 'icon:download.svelte';
  import SearchX from 'icon:search-x.svelte';
  import Star from 'icon:star.svelte';
  import X from 'icon:x.svelte';
  import { untrack } from 'svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import ContextMenu from '../controls/ContextMenu.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { typed } from '../controls/ime';
  import Menu from '../controls/Menu.svelte';
  import Message from '../controls/Message.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { listName, quotes } from '../stores/quotes.svelte';
  import { search } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { QuoteMark } from '../types/QuoteMark';
  import type { ShownQuote } from '../types/ShownQuote';
  import { singleClicks } from '../window/clicks';
  import { MARKS } from './actions';
  import Lists from './Lists.svelte';
  import QuoteCard from './QuoteCard.svelte';
  import { copyQuotes, EVERY, exportQuotes } from './sharing';

  const PAGE = 100;

  let query = $state('');
  let mark = $state<QuoteMark | null>(null);
  let found = $state.raw<ShownQuote[] | null>(null);
  let most = $state(PAGE);
  let menu: ContextMenu;

  const isSearching = $derived(query.trim() !== '');
  const choice = $derived({ ...EVERY, list: isSearching ? null : quotes.all.in_use, mark, query });
  const groups = $derived(
    quotes.all.lists
      .map((list) => ({ list, among: found?.filter((quote) => quote.list === list.id) ?? [] }))
      .filter(({ among }) => among.length > 0),
  );
  const name = $derived(isSearching || !quotes.list ? t.quotes.title : listName(quotes.list));
  const marks = $derived(
    [null, ...MARKS.map(({ mark }) => mark)].map((each) => ({
      label: each ? t.quotes.marks[each] : t.quotes.anyMark,
      checked: each === mark,
      select: () => (mark = each),
    })),
  );
  const formats = $derived(
    (['docx', 'md', 'xlsx', 'json'] as const).map((format) => ({
      label: t.quotes.formats[format],
      detail: t.quotes.formatsExplained[format],
      select: () => void exportQuotes(choice, format, name),
    })),
  );

  const job = new Job('quotes');
  const error = $derived(job.error ?? quotes.following.error);
  $effect(() => {
    const [asked] = [[choice, t.quotes.wording] as const, quotes.all, dialogs.current];
    void untrack(() => job.run((ticket) => api.findQuotes(ticket, ...asked))).then((now) => (found = now ?? found));
  });

  // The box and the tabs above lead back to the workspace.
  const request = untrack(() => search.request);
  $effect(() => {
    if (search.request !== request) quotes.isShown = false;
  });
</script>

<header data-testid="quotes-page">
  <div class="name"><Lists /></div>
  <div class="tools">
    <input
      class="field"
      placeholder={t.quotes.search}
      aria-label={t.quotes.search}
      data-testid="quotes-query"
      {@attach typed((text) => (query = text))}
    />
    <Menu
      label={t.quotes.mark}
      text={mark ? t.quotes.marks[mark] : t.quotes.mark}
      on={mark !== null}
      items={marks}
      testid="quotes-mark"
    />
    {#if found?.length}
      <button
        class="button"
        title={t.quotes.copyExplained}
        data-testid="copy-quotes"
        onclick={() => copyQuotes(choice)}
      >
        <Copy /><span class="wide">{t.quotes.copyAll}</span>
      </button>
      <Menu
        label={t.exports.export}
        text={t.exports.export}
        icon={Download}
        items={formats}
        align="end"
        testid="export-quotes"
      />
    {/if}
  </div>
  <IconButton icon={X} label={t.common.close} data-testid="close-quotes" onclick={() => (quotes.isShown = false)} />
</header>
{#if error}<Banner tone="danger" text={errorText(error)} />{/if}
{#if quotes.list?.hidden && !isSearching}<Banner
    text={t.quotes.hidden(quotes.list.hidden)}
    testid="quotes-hidden"
  />{/if}

<div class="quotes" {@attach singleClicks}>
  {#each groups as { list, among } (list.id)}
    {#if isSearching}<h2 class="small muted">{listName(list)}</h2>{/if}
    <ol>
      {#each among.slice(0, most) as quote, at (quote.id)}
        <QuoteCard {among} {at} {quote} showMenu={(button, items) => menu.show(button, items)} />
      {/each}
    </ol>
    {#if among.length > most}
      <button class="button link" onclick={() => (most += PAGE)}>{t.quotes.more(among.length - most)}</button>
    {/if}
  {:else}
    {#if found && (isSearching || mark)}
      <Message icon={SearchX} title={t.quotes.noneFound} testid="no-quotes" />
    {:else if found}
      <Message icon={Star} title={t.quotes.empty} detail={t.quotes.emptyDetail} testid="no-quotes" />
    {/if}
  {/each}
</div>
<ContextMenu bind:this={menu} label={t.results.actions} />

<style>
  header,
  .name,
  .tools {
    display: flex;
    align-items: center;
    gap: 2px;
    min-width: 0;
  }

  header {
    flex: none;
    min-height: var(--bar-height);
    padding: var(--space-1) var(--space-2);
    border-bottom: 1px solid var(--border);
  }

  .name {
    flex: 1;
  }

  input {
    flex: 0 1 auto;
    width: 150px;
    margin-inline-end: var(--space-1);
  }

  .quotes {
    flex: 1;
    padding: 0 max(var(--space-4), 50% - 440px) var(--space-5);
    overflow: auto;
  }

  h2 {
    margin-top: var(--space-3);
    font-weight: 600;
  }

  ol {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  @container pane (width < 560px) {
    header {
      flex-wrap: wrap;
    }

    .tools {
      order: 1;
      width: 100%;
    }

    input {
      flex: 1;
    }

    .wide {
      display: none;
    }
  }
</style>
