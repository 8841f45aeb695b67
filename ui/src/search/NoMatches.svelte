<!-- Why a search found nothing: nearby searches that find something, or else the closest lines. -->
<script lang="ts">
  import SearchX from '@lucide/svelte/icons/search-x';

  import { api } from '../api';
  import Marked from '../controls/Marked.svelte';
  import Message from '../controls/Message.svelte';
  import { folderOf, nameOf } from '../paths';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search, type ShownAnswer } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { CloseLine } from '../types/CloseLine';
  import type { Explanation } from '../types/Explanation';
  import type { SearchRequest } from '../types/SearchRequest';
  import type { WayOut } from '../types/WayOut';
  import { describe, fileTypeName } from './filters';
  import { tabName } from './tabs';

  let { answer }: { answer: ShownAnswer } = $props();

  const job = new Job('explain');
  let explained = $state.raw<{ request: SearchRequest; explanation: Explanation }>();
  const request = $derived(answer.ask.request);
  const explanation = $derived(explained && explained.request === request ? explained.explanation : undefined);

  // Explaining gives way to the next search at once.
  $effect(() => {
    if (search.job.busy) return;
    const { id, ask } = answer;
    void job
      .run((ticket) => api.explain(ticket, id))
      .then((explanation) => explanation && (explained = { request: ask.request, explanation }));
    return () => job.cancel();
  });

  const detail = $derived.by(() => {
    if (job.error) return errorText(job.error);
    if (explanation?.no_file_fits_pattern && request.file_pattern)
      return t.search.noFileFits(fileTypeName(request.file_pattern));
    return t.search.searchedIn(describe(request));
  });

  function wording({ change, total, request }: WayOut) {
    return change === 'other_scope' ? t.search.inTab(total, tabName(request)) : t.search.waysOut[change](total);
  }

  function open({ path, line_number }: CloseLine) {
    search.acted();
    reader.open({ path, line: line_number });
  }
</script>

<div class={['zero', { 'with-lines': explanation?.closest.length }]} data-testid="no-matches" aria-busy={!explanation}>
  <Message icon={SearchX} title={t.search.nothingFound(answer.summary.query)} {detail}>
    {#each explanation?.ways_out ?? [] as way, i (i)}
      <button class="button way" data-testid="way-out" onclick={() => search.change(way.request)}>
        {wording(way)}
      </button>
    {/each}
    {#if job.slow && !explanation}
      <p class="muted">{t.search.lookingNearby}</p>
    {:else if explanation?.ways_out.length === 0 && explanation.closest.length === 0}
      <p class="muted">{t.search.nothingNearby}</p>
    {/if}
    {#if answer.summary.skipped_total > 0}
      <button class="link small skipped" onclick={() => dialogs.open({ kind: 'skipped' })}>
        {t.search.maybeSkipped(answer.summary.skipped_total)}
      </button>
    {/if}
  </Message>

  {#if explanation && explanation.closest.length > 0}
    <section>
      <h3>{t.search.closest} <span class="badge">{t.search.approximate}</span></h3>
      {#each explanation.closest as line (`${line.path}:${line.line_number}`)}
        <button class="line" data-testid="close-line" title={line.path} onclick={() => open(line)}>
          <span class="text"><Marked parts={line.parts} /></span>
          <span class="truncate muted small">
            {nameOf(line.path)} · {t.search.line(line.line_number)} · {folderOf(line.path)}
          </span>
        </button>
      {/each}
    </section>
  {/if}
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

  .with-lines :global(.message) {
    padding-block: var(--space-5) 0;
  }

  .with-lines :global(.picture) {
    display: none;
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

  section {
    max-width: 720px;
    margin: 0 auto;
    padding: var(--space-2) var(--space-3) var(--space-4);
  }

  h3 {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-2);
    font-size: inherit;
    font-weight: 600;
  }

  .badge {
    background: var(--warning-soft);
    color: var(--warning);
  }

  .line {
    display: grid;
    gap: 2px;
    width: 100%;
    padding: var(--space-2);
    border-top: 1px solid var(--border);
  }

  .line:hover {
    background: var(--hover);
  }

  .text {
    font-size: var(--size-text);
    overflow-wrap: anywhere;
  }
</style>
