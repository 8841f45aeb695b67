<!-- Why a search found nothing, and nearby searches that find something. -->
<script lang="ts">
  import SearchX from 'icon:search-x.svelte';

  import { api } from '../api';
  import Message from '../controls/Message.svelte';
  import Ranked from '../recall/Ranked.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { search, type ShownAnswer } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { Explanation } from '../types/Explanation';
  import type { SearchRequest } from '../types/SearchRequest';
  import type { WayOut } from '../types/WayOut';
  import { focusSearchBox } from '../window/shortcuts';
  import { describe, fileTypeName, omissionsOf } from './filters';
  import { wayText } from './ways';

  let { answer }: { answer: ShownAnswer } = $props();

  const job = new Job('explain');
  let zero: HTMLElement;
  let explained = $state.raw<{ request: SearchRequest; explanation: Explanation }>();
  const { summary } = $derived(answer);
  const request = $derived(answer.ask.request);
  const everywhere: SearchRequest = $derived({ ...request, scope: 'workspace', folder: null });
  const explanation = $derived(explained && explained.request === request ? explained.explanation : undefined);
  const nowhere = $derived(
    explanation?.ways_out.length === 0 &&
      summary.query !== '' &&
      summary.documents_pending === 0 &&
      omissionsOf(summary).length === 0,
  );

  // Explaining gives way to the next search at once.
  $effect(() => {
    if (search.job.busy) return;
    const { id, ask } = answer;
    void job
      .run((ticket) => api.explain(ticket, id))
      .then((explanation) => explanation && (explained = { request: ask.request, explanation }));
    return () => job.cancel();
  });

  $effect(() => {
    const list = { focus: () => step(1), openFirst: () => step(1) };
    search.list = list;
    return () => search.list === list && (search.list = null);
  });

  const detail = $derived.by(() => {
    if (job.error) return errorText(job.error);
    if (explanation?.no_file_fits_pattern && request.file_pattern)
      return t.search.noFileFits(fileTypeName(request.file_pattern));
    return t.search.searchedIn(describe(request));
  });

  /** Moves the focus through the pane's buttons, and from the first back to the box. */
  function step(by: number) {
    const buttons = Array.from(zero.querySelectorAll('button'));
    const to = buttons.findIndex((button) => button === document.activeElement) + by;
    if (to < 0) focusSearchBox();
    else buttons[to]?.focus();
  }

  function press(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Escape: -Infinity }[event.key];
    if (by === undefined || event.altKey) return;
    event.preventDefault();
    step(by);
  }

  function take(way: WayOut) {
    search.follow(way.request);
    document.getElementById('query')?.focus();
  }
</script>

<!-- svelte-ignore a11y_no_static_element_interactions (the keys are those of its buttons) -->
<div class="zero" data-testid="no-matches" aria-busy={!explanation} bind:this={zero} onkeydown={press}>
  <Message
    icon={SearchX}
    title={summary.query ? t.search.nothingFound(summary.query) : t.search.nothingPasses}
    {detail}
  >
    {#each explanation?.ways_out ?? [] as way, i (i)}
      <button class="button way" data-testid="way-out" onclick={() => take(way)}>{wayText(request, way)}</button>
    {/each}
    {#if job.slow && !explanation}
      <p class="muted">{t.search.lookingNearby}</p>
    {:else if nowhere}
      <p class="muted">{t.search.nothingNearby}</p>
    {/if}
    {#if summary.skipped_total > 0}
      <button class="link small skipped" onclick={() => dialogs.open({ kind: 'skipped' })}>
        {t.search.maybeSkipped(summary.skipped_total)}
      </button>
    {/if}
  </Message>
  {#if summary.query !== '' && request.terms.mode !== 'regex'}<Ranked request={everywhere} afterZero />{/if}
</div>

<style>
  .zero {
    flex: 1;
    overflow: auto;
  }

  .zero :global(h2) {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  /* What comes closest has to be in sight. */
  @media (height < 724px) {
    .zero :global(.message) {
      padding-block: var(--space-3);
    }

    .zero :global(.picture) {
      display: none;
    }
  }

  .way {
    height: auto;
    max-width: 100%;
    padding: 5px var(--space-3);
    background: var(--accent-soft);
    color: var(--accent);
    white-space: normal;
  }

  .way:hover:enabled {
    border-color: var(--accent);
    background: var(--accent-soft);
  }

  .skipped {
    flex-basis: 100%;
    padding: var(--space-1);
    text-align: center;
  }
</style>
