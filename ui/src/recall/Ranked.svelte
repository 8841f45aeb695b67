<!-- What comes closest to a request's query, best first. -->
<script lang="ts">
  import { untrack } from 'svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import ContextMenu from '../controls/ContextMenu.svelte';
  import { itemActions } from '../reader/actions';
  import { anchorOf } from '../reader/anchor';
  import BriefItem from '../reader/items/BriefItem.svelte';
  import { Job } from '../stores/job.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { RankedList } from '../types/RankedList';
  import type { RankedRow } from '../types/RankedRow';
  import type { SearchRequest } from '../types/SearchRequest';
  import { focusSearchBox } from '../window/shortcuts';
  import { originalOf } from './like.svelte';
  import { model } from './model.svelte';
  import ModelNote from './ModelNote.svelte';

  interface Props {
    request: SearchRequest;
    /** It stands under an exact search that found nothing, which has the keyboard. */
    afterZero?: boolean;
  }

  let { request, afterZero = false }: Props = $props();

  const [FIRST, MOST] = [20, 100];
  /** A quick typist's next key comes sooner, and the exact search has the cores until then. */
  const AFTER_MS = 80;

  const job = new Job('ranked');
  let rows: HTMLElement;
  let menu: ContextMenu;
  let shown = $state.raw<{ request: SearchRequest; list: RankedList; limit: number }>();
  let expanded = $state.raw<SearchRequest>();
  let running: Promise<unknown> = Promise.resolve();

  const listed = $derived(job.error ? [] : (shown?.list.rows ?? []));
  const limit = $derived(expanded === request ? MOST : FIRST);
  // A list that moved with each text that the model reads could not be clicked.
  const modelState = $derived(JSON.stringify([model.status?.folder ?? null, !model.status?.progress.unread]));

  $effect(() => {
    if (search.job.busy) return;
    // Each change of the files brings another answer.
    const asked = { request, limit, modelState, answer: search.answer };
    let timer: ReturnType<typeof setTimeout>;
    running = new Promise((resolve) => (timer = setTimeout(() => resolve(rank(asked.request, asked.limit)), AFTER_MS)));
    return () => {
      clearTimeout(timer);
      untrack(() => job.cancel());
    };
  });

  $effect(() => {
    if (afterZero) return;
    const keys = { focus: () => step(1), openFirst: () => void running.then(() => open(shown?.list.rows[0])) };
    search.list = keys;
    return () => search.list === keys && (search.list = null);
  });

  async function rank(request: SearchRequest, limit: number) {
    const original = originalOf(request.terms.query);
    const terms = { ...request.terms, query: original ?? request.terms.query };
    const list = await job.run((ticket) => api.ranked(ticket, { ...request, terms }, original !== undefined, limit));
    if (list) shown = { request, list, limit };
  }

  function open(row: RankedRow | undefined) {
    if (!row) return;
    reader.show({ path: row.path, at: anchorOf(row.item) });
    search.acted();
  }

  const isOpen = ({ path, item }: RankedRow) => reader.place?.path === path && reader.place.at?.id === item.id;

  /** Moves the focus through the rows, and from the first back to the box. An open reader follows it. */
  function step(by: number) {
    const buttons = Array.from(rows.querySelectorAll('button'));
    const to = buttons.findIndex((button) => button === document.activeElement) + by;
    if (to < 0) return focusSearchBox();
    buttons[to]?.focus();
    if (reader.place) open(shown?.list.rows[to]);
  }

  function press(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by === undefined || afterZero || event.altKey) return;
    event.preventDefault();
    step(by);
  }
</script>

<section
  class={{ alone: !afterZero }}
  aria-label={t.recall.closest}
  aria-busy={shown?.request !== request || job.busy}
  data-testid="ranked"
  data-query={shown?.request.terms.query}
  data-by={shown?.list.by_meaning ? 'meaning' : 'words'}
>
  {#if afterZero && shown?.list.rows.length}
    <h3>{t.recall.closestAnywhere} <span class="muted">· {t.recall.approximate}</span></h3>
  {/if}
  {#if !afterZero || shown}<ModelNote />{/if}
  {#if job.error}
    <Banner tone="danger" text={errorText(job.error)} />
  {:else if shown?.list.weak}
    <p class="note small" role="status" data-testid="weak">{t.recall.weak}</p>
  {:else if !afterZero && (shown ? shown.list.rows.length === 0 : job.slow)}
    <p class="note muted" role="status">{shown ? t.recall.nothingClose : t.search.searching}</p>
  {/if}
  <!-- svelte-ignore a11y_no_static_element_interactions (the keys are those of its buttons) -->
  <div class={['rows', { outdated: job.slow }]} bind:this={rows} onkeydown={press}>
    {#each listed as row, i (i)}
      <button
        class={['row', { open: isOpen(row) }]}
        data-testid="ranked-row"
        data-path={row.path}
        onclick={() => open(row)}
        oncontextmenu={(event) => menu.show(event, itemActions(row.path, row.item))}
      >
        <BriefItem item={row.item} path={row.path} />
        <span class="small muted truncate" title={row.path}>{row.title ?? row.path}</span>
      </button>
    {/each}
    {#if shown?.limit === FIRST && shown.list.rows.length === FIRST && !job.error}
      <button class="button link" data-testid="ranked-more" onclick={() => (expanded = request)}>
        {t.recall.more}
      </button>
    {/if}
  </div>
</section>
<ContextMenu label={t.results.actions} bind:this={menu} />

<style>
  .alone {
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
  }

  h3 {
    padding: 6px 14px;
    border-top: 1px solid var(--border);
    font-size: inherit;
    font-weight: 600;
  }

  h3 span {
    font-weight: 400;
  }

  .note {
    padding: var(--space-2) 14px 0;
  }

  .note.small {
    color: var(--warning);
  }

  .rows {
    padding: var(--space-1) 6px var(--space-2);
  }

  .outdated {
    opacity: 0.45;
  }

  .row {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    width: 100%;
    padding: var(--space-1) var(--space-2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }

  .row:hover {
    background: var(--hover);
  }

  .row.open {
    background: var(--selected);
  }
</style>
