<!-- All of a search's matches along the calendar, above the results. It is counted only once they are on screen. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { on } from 'svelte/events';

  import { api } from '../api';
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { Job } from '../stores/job.svelte';
  import { paced } from '../stores/paced';
  import { search } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { SearchRequest } from '../types/SearchRequest';
  import type { TimelineBar } from '../types/TimelineBar';
  import type { TimelineCounts } from '../types/TimelineCounts';
  import { choices } from './choices.svelte';
  import { periodName } from './periods';
  import TimelineBars from './TimelineBars.svelte';
  import IntervalMenu from './IntervalMenu.svelte';
  import { amountText } from './words';

  /** Long enough for the results to be painted, and for most next keystrokes to arrive. */
  const PAUSE_MS = 120;

  const job = new Job('timeline');
  let counts = $state.raw<TimelineCounts | null>(null);
  /** The search that was counted last. */
  let counted = $state.raw<SearchRequest>();
  let pointed = $state.raw<TimelineBar | null>(null);
  let flat = $state(choices.undated);
  let element: HTMLElement | undefined;
  let gone = false;

  const measure = $derived(choices.measure === 'lines' || !search.hasQuery ? 'lines' : 'mentions');
  const measures: MenuItem[] = $derived(
    (['lines', 'mentions'] as const).map((option) => ({
      label: t.analysis.measures[option],
      detail: t.analysis.measuresExplained[option],
      checked: option === measure,
      select: () => (choices.measure = option),
    })),
  );
  const filtered = $derived(
    search.request.date_from !== null || search.request.date_to !== null || search.request.undated,
  );

  async function load() {
    const { answer } = search;
    if (!answer || gone) return;
    const found = await job.run((ticket) => api.timeline(ticket, answer.id, choices.interval));
    if (found || job.error) counted = answer.ask.request;
    if (!found) return;
    counts = found;
    choices.undated = found.dated.lines === 0;
    // Another height would move the rows from under the pointer, so then it waits until the pointer has left them.
    if (!element?.parentElement?.matches(':hover')) fit();
  }

  function fit() {
    flat = choices.undated;
  }

  $effect(() => {
    if (search.answer?.refreshed === false) untrack(fit);
  });

  $effect(() => {
    if (element?.parentElement) return on(element.parentElement, 'pointerleave', fit);
  });

  const reload = paced(load);
  let countedIn = choices.interval;

  $effect(() => {
    // A search under way has the cores to itself.
    if (search.job.busy) return untrack(() => job.cancel());
    const sameInterval = countedIn === choices.interval;
    countedIn = choices.interval;
    const timer = setTimeout(search.answer?.refreshed && sameInterval ? reload : load, sameInterval ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  });

  onDestroy(() => {
    gone = true;
    job.cancel();
  });
</script>

<div
  class={['timeline small', { outdated: job.slow, flat }]}
  bind:this={element}
  data-testid="timeline"
  aria-busy={job.busy || counted !== search.answer?.ask.request}
>
  <div class={['parts', { dateless: counts?.dated.lines === 0 }]}>
    {#if job.error}
      <p class="instead muted">{errorText(job.error)}</p>
    {:else if counts?.dated.lines === 0}
      <div class="head">
        <p class="truncate number">
          <!-- The number of matches is just above. -->
          {#if search.hasQuery && counts.undated.mentions > counts.undated.lines}{t.analysis.mentionsInAll(
              counts.undated.mentions,
            )} ·{/if}
          <span class="muted">{t.analysis.noDates}</span>
        </p>
        <button class="link" onclick={() => choices.analyse(choices.instead)}>
          {t.analysis.seeBy[choices.instead]}
        </button>
      </div>
    {:else if counts}
      {const { bars, interval, finest, dated, undated } = $derived(counts)}
      <div class="head">
        <p class="truncate number" data-testid="timeline-readout">
          {#if pointed}
            <span class="muted">{periodName(pointed, interval)}</span>
            {amountText(pointed)}
          {:else if filtered}
            <button class="link" onclick={() => search.change({ date_from: null, date_to: null, undated: false })}>
              {t.analysis.anyDate}
            </button>
          {:else}
            {amountText(dated)}
            <span class="muted hint">· {t.analysis.timelineHint}</span>
          {/if}
        </p>
        <div class="menus">
          {#if search.hasQuery}
            <Menu
              label={t.analysis.measure}
              text={t.analysis.measures[measure]}
              items={measures}
              align="end"
              testid="timeline-measure"
            />
          {/if}
          <IntervalMenu {interval} {finest} />
        </div>
      </div>
      <div class="body">
        <TimelineBars {bars} {interval} {measure} onpoint={(bar) => (pointed = bar)} />
        {#if undated.lines > 0}
          <button
            class="undated"
            data-testid="timeline-undated"
            title={amountText(undated)}
            aria-pressed={search.request.undated}
            onclick={() => search.change({ undated: !search.request.undated, date_from: null, date_to: null })}
          >
            <span class="number">{t.analysis[measure](undated[measure])}</span>
            <span class="muted">{t.analysis.rests.time}</span>
          </button>
        {/if}
      </div>
    {:else if job.slow}
      <p class="instead muted">{t.analysis.counting}</p>
    {/if}
  </div>
</div>

<style>
  .timeline {
    flex: none;
    height: 88px;
    border-bottom: 1px solid var(--border);
    container: timeline / size;
  }

  .flat {
    height: 29px;
  }

  .parts {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: 2px var(--space-2) 2px var(--space-3);
  }

  .dateless {
    padding-inline-end: var(--space-4);
  }

  .outdated .body {
    opacity: 0.45;
  }

  .instead {
    margin: auto;
    text-align: center;
  }

  .head {
    --control-height: 24px;

    display: flex;
    align-items: center;
    min-height: 24px;
  }

  .head p {
    flex: 1;
  }

  .menus {
    display: flex;
  }

  .head :global(.button) {
    color: var(--text-muted);
  }

  .body {
    display: flex;
    flex: 1;
    gap: var(--space-3);
    min-height: 0;
    padding: 2px var(--space-1) 0 0;
  }

  .undated {
    display: grid;
    flex: none;
    align-content: center;
    min-width: 84px;
    margin-bottom: 6px;
    padding: 0 10px;
    border-radius: var(--radius);
    background: var(--surface-side);
    text-align: center;
    white-space: nowrap;
  }

  .undated:hover,
  .undated[aria-pressed='true'] {
    background: var(--selected);
  }

  /* A low window needs its room for matches. */
  @media (height < 564px) {
    .timeline {
      height: 29px;
    }
  }

  /* On one line, the bars are beside their readout. */
  @container timeline (height < 40px) {
    .parts {
      flex-direction: row;
    }

    .head {
      flex: 1;
      min-width: 0;
    }

    .body {
      gap: var(--space-2);
      padding-top: 0;
    }

    .undated {
      grid-auto-flow: column;
      gap: var(--space-1);
      margin: 0;
    }

    .menus,
    .hint {
      display: none;
    }
  }

  /* The readout and the undated matches together would leave the bars no room. */
  @container timeline (height < 40px) and (width < 400px) {
    .head:has(+ .body .undated) {
      display: none;
    }
  }

  @container timeline (width < 600px) {
    .hint {
      display: none;
    }
  }
</style>
