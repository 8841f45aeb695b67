<!-- The frequent and the rising words of a request without a query, or the words that keep one with a query company. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';

  import { hasQuery } from '../analysis/words';
  import { api } from '../api';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { Job } from '../stores/job.svelte';
  import { paced } from '../stores/paced';
  import { workspace } from '../stores/workspace.svelte';
  import { days, errorText, t } from '../text';
  import type { SearchRequest } from '../types/SearchRequest';
  import type { Topic } from '../types/Topic';
  import type { Topics } from '../types/Topics';
  import TopicWord from './TopicWord.svelte';

  /** `rows` is how many each list takes until it is unfolded. */
  let { request, rows }: { request: SearchRequest; rows: number } = $props();

  /** Long enough for what matters more to be painted, and for most next keystrokes to arrive. */
  const PAUSE_MS = 150;
  const MOST_WORDS = 24;
  /** In pixels. */
  const [WORD_WIDTH, BESIDE_WORDS] = [146, 120];

  const job = new Job('topics');
  let shown = $state.raw<Topics | null>(null);
  let percent = $state(0);
  let stopped = $state(false);
  let unfolded = $state(false);
  let width = $state(0);
  let gone = false;

  const isCompany = $derived(hasQuery(request));
  const columns = $derived(Math.max(Math.floor((width - BESIDE_WORDS) / WORD_WIDTH), 1));
  const room = $derived(unfolded ? MOST_WORDS : columns * rows);
  const hasBefore = $derived(shown ? shown.before !== null : request.date_from !== null && !isCompany);

  async function load() {
    if (gone || stopped) return;
    percent = 0;
    shown = (await job.run((ticket) => api.topics(ticket, request, MOST_WORDS, (done) => (percent = done)))) ?? shown;
  }

  const reload = paced(load);
  let lastAsked: SearchRequest | undefined;

  $effect(() => {
    void workspace.changes;
    if (lastAsked === request && untrack(() => shown)) return untrack(() => void reload());
    [lastAsked, shown, stopped] = [request, null, false];
    untrack(() => job.cancel());
    const timer = setTimeout(() => void load(), PAUSE_MS);
    return () => clearTimeout(timer);
  });

  onDestroy(() => {
    gone = true;
    job.cancel();
  });

  function stop() {
    job.cancel();
    stopped = true;
  }

  function again() {
    stopped = false;
    void load();
  }

  function hint({ word, mentions }: Topic): string {
    const trend = shown?.trend ? `\n${t.topics.trend(days(shown.trend.from, shown.trend.to))}` : '';
    return t.topics[isCompany ? 'together' : 'mentioned'](word, mentions) + trend;
  }
</script>

{#snippet list(name: 'frequent' | 'rising' | 'company', words: Topic[], none: string, explained?: string)}
  <span class="label small muted" title={explained}>{t.topics[name]}</span>
  <div class="words" role="group" aria-label={t.topics[name]} data-testid="topics-{name}">
    {#each words.slice(0, room) as topic (topic.word)}
      <TopicWord {topic} hint={hint(topic)} />
    {:else}
      <p class="none small muted truncate">{none}</p>
    {/each}
  </div>
{/snippet}

<!-- Its room is kept from the start, so that nothing below it moves when the words arrive. -->
<div
  class="topics"
  data-testid="topics"
  aria-busy={!shown && !stopped}
  bind:clientWidth={width}
  style:--columns={columns}
  style:--rows={rows}
  style:--lists={hasBefore ? 2 : 1}
>
  {#if job.error}
    <p class="instead small muted">{errorText(job.error)}</p>
  {:else if stopped}
    <p class="instead small muted">{t.topics.stopped} <button class="link" onclick={again}>{t.topics.again}</button></p>
  {:else if shown}
    {const { rising, before } = $derived(shown)}
    {const frequent = $derived(shown.frequent.filter(({ mentions }) => mentions > 1))}
    {@render list(isCompany ? 'company' : 'frequent', frequent, t.topics.nothing)}
    {#if before}
      {const stretch = $derived(days(before.from, before.to))}
      {@render list('rising', rising, t.topics.nothingRose(stretch), t.topics.risingExplained(stretch))}
    {/if}
    {#if Math.max(frequent.length, rising.length) > columns * rows}
      <button
        class="more link small"
        aria-expanded={unfolded}
        data-testid="topics-more"
        onclick={() => (unfolded = !unfolded)}
      >
        {unfolded ? t.topics.fewer : t.topics.more}
      </button>
    {/if}
  {:else if job.slow}
    <div class="instead small muted" data-testid="topics-progress">
      {t.topics.finding}
      <div class="bar">
        <ProgressBar label={t.topics.finding} fraction={percent > 0 && percent < 99 ? percent / 100 : undefined} />
      </div>
      <button class="link" data-testid="topics-stop" onclick={stop}>{t.topics.stop}</button>
    </div>
  {/if}
</div>

<style>
  .topics {
    --word: 26px;

    display: grid;
    grid-template-columns: auto minmax(0, 1fr) auto;
    align-content: start;
    gap: 6px var(--space-2);
    min-height: calc((var(--rows) * (var(--word) + 4px) + 2px) * var(--lists) - 6px);
  }

  .label,
  .more,
  .none {
    line-height: var(--word);
    white-space: nowrap;
  }

  .label {
    grid-column: 1;
  }

  .more {
    grid-area: 1 / 3;
    align-self: start;
  }

  .words {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    align-content: start;
    gap: 4px;
  }

  .none,
  .instead {
    grid-column: 1 / -1;
  }

  .instead {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: var(--word);
  }

  .bar {
    width: 160px;
  }
</style>
