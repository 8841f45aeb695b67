<!-- The analysis view: the search's term beside others, broken down and counted as the user chooses. -->
<script lang="ts">
  import ChartColumn from 'icon:chart-column.svelte';
  import { onDestroy, tick, untrack } from 'svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import Menu from '../controls/Menu.svelte';
  import Message from '../controls/Message.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { Job } from '../stores/job.svelte';
  import { notices } from '../stores/notices.svelte';
  import { paced } from '../stores/paced';
  import { search } from '../stores/search.svelte';
  import { voices } from '../stores/voices.svelte';
  import { errorText, t } from '../text';
  import Topics from '../topics/Topics.svelte';
  import type { AnalysisRow } from '../types/AnalysisRow';
  import type { Breakdown } from '../types/Breakdown';
  import type { Question } from '../types/Question';
  import AnalysisTable from './AnalysisTable.svelte';
  import Chart from './Chart.svelte';
  import { calendarYears } from './charts/calendar';
  import { choices } from './choices.svelte';
  import TermList from './TermList.svelte';
  import IntervalMenu from './IntervalMenu.svelte';
  import { chartTitle, copiesText, hasQuery } from './words';

  /** Raw text has none of these. */
  const OF_FACTS: Breakdown[] = ['speaker', 'companion', 'emotion'];
  const MEASURES = ['lines', 'mentions', 'rate'] as const;

  const job = new Job('analysis');
  const opening = new Job('bar');
  let gone = false;
  let scroller: HTMLElement | undefined;

  const shown = $derived(choices.shown);
  const request = $derived(search.answer?.ask.request ?? search.request);
  const hasWords = $derived(hasQuery(request));
  const hasFacts = $derived(request.unit === 'passage');
  const moods = $derived(choices.moods && hasFacts);
  const question: Question = $derived({
    request,
    compared: hasWords && !moods ? choices.compared.filter((term) => term !== request.terms.query.trim()) : [],
    moods,
    by: hasFacts || !OF_FACTS.includes(choices.by) ? choices.by : 'file',
    interval: choices.interval,
    measure: hasWords ? choices.measure : 'lines',
    include_copies: choices.includeCopies,
  });
  const breakdowns = $derived.by(() => {
    const offered: Record<Breakdown, boolean> = {
      time: true,
      calendar: true,
      chapter: true,
      file: true,
      scope: true,
      speaker: hasFacts,
      companion: hasFacts && voices.all.companions.length > 1,
      emotion: shown?.counts.has_emotions === true,
    };
    return (Object.keys(offered) as Breakdown[]).filter((by) => offered[by] || by === question.by);
  });

  async function load() {
    if (gone) return;
    const asked = question;
    const counts = await job.run((ticket) => api.analyse(ticket, asked));
    if (counts || job.error) choices.shown = counts ? { question: asked, counts } : null;
    if (!counts || choices.returningTo === null) return;
    const top = choices.returningTo;
    choices.returningTo = null;
    await tick();
    scroller?.scrollTo({ top });
  }

  const reload = paced(load);
  let lastAsked: Question | undefined;

  $effect(() => {
    // The same question with a new answer means that files have changed.
    const again = search.answer && lastAsked === question;
    lastAsked = question;
    void untrack(again ? reload : load);
  });

  onDestroy(() => {
    gone = true;
    job.cancel();
    opening.cancel();
    choices.shown = null;
    choices.scrolled = 0;
    choices.moods = false;
  });

  async function open({ group, figures }: AnalysisRow, term: number) {
    if (!shown || !figures[term]?.lines) return;
    const { question: asked } = shown;
    const narrowed = await opening.run((ticket) => api.barSearch(ticket, asked, term, group));
    if (opening.error) notices.fail(opening.error);
    if (narrowed) search.follow(narrowed);
  }
</script>

<div
  class="analysis"
  data-testid="analysis-view"
  aria-busy={job.busy}
  bind:this={scroller}
  onscroll={({ currentTarget }) => (choices.scrolled = currentTarget.scrollTop)}
>
  {#if job.slow}<div class="working"><ProgressBar label={t.analysis.counting} /></div>{/if}
  {#if job.error}<Banner tone="danger" text={errorText(job.error)} testid="analysis-error" />{/if}
  <div class="page">
    <TermList {question} {shown} />
    <div class="row copies small" title={t.analysis.copiesExplained}>
      <p data-testid="copies">{shown && copiesText(shown)}</p>
      {#if moods || shown?.counts.has_emotions}
        <label title={t.analysis.moodsExplained}>
          <input type="checkbox" data-testid="moods" bind:checked={choices.moods} />
          {t.analysis.moods}
        </label>
      {/if}
      <label>
        <input type="checkbox" data-testid="include-copies" bind:checked={choices.includeCopies} />
        {t.analysis.includeCopies}
      </label>
    </div>
    <div class="row">
      <Segmented
        label={t.analysis.breakdown}
        options={breakdowns.map((value) => ({ value, label: t.analysis.breakdowns[value] }))}
        value={question.by}
        onchange={(by) => (choices.breakdown = by)}
      />
      {#if hasWords}<Segmented
          label={t.analysis.measure}
          options={MEASURES.map((value) => ({ value, label: t.analysis.measures[value] }))}
          value={choices.measure}
          onchange={(measure) => (choices.measure = measure)}
        />{/if}
    </div>
    {#if shown?.counts.rows.length === 0}
      {const by = $derived(shown.counts.rest ? shown.question.by : 'file')}
      <Message
        icon={ChartColumn}
        title={t.analysis.nothing[shown.counts.terms.length === 0 ? 'emotion' : by]}
        testid="nothing-to-chart"
      >
        {#if shown.counts.rest}
          {const other = $derived(by === 'chapter' ? 'file' : choices.instead)}
          <button class="button outline" onclick={() => (choices.breakdown = other)}>{t.analysis.seeBy[other]}</button>
        {/if}
      </Message>
    {:else if shown}
      {const { years, year } = $derived(calendarYears(shown, choices.year))}
      <section class={{ outdated: job.slow }}>
        <div class="row title">
          <div>
            <h2>{chartTitle(shown)}</h2>
            {#if hasWords}<p class="small muted">{t.analysis.measuresExplained[shown.question.measure]}</p>{/if}
          </div>
          {#if shown.question.by === 'time'}
            <IntervalMenu interval={shown.counts.interval} finest={shown.counts.finest} />
          {:else if year}
            <Menu
              label={t.analysis.year}
              text={year}
              items={years.map((label) => ({ label, checked: label === year, select: () => (choices.year = label) }))}
              align="end"
              testid="year"
            />
          {/if}
        </div>
        <Chart {shown} onopen={open} />
        {#if hasWords}<Topics {request} rows={1} />{/if}
        {#key shown.question}<AnalysisTable {shown} onopen={open} />{/key}
      </section>
    {/if}
  </div>
</div>

<style>
  .analysis {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden scroll;
  }

  .working {
    position: sticky;
    z-index: 1;
    top: 0;
    height: 0;
  }

  .page,
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3);
  }

  .page {
    max-width: 1100px;
    margin: 0 auto;
    padding: var(--space-3) var(--space-1) var(--space-5) var(--space-4);
  }

  section {
    gap: var(--space-2);
    padding-top: var(--space-1);
  }

  .outdated {
    opacity: 0.45;
  }

  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2);
  }

  .title {
    flex-wrap: nowrap;
  }

  h2 {
    font-size: var(--size-text);
    font-weight: 600;
  }

  .copies {
    margin-top: calc(-1 * var(--space-1));
    padding: var(--space-1) 10px;
    border-radius: var(--radius);
    background: var(--surface-side);
  }

  .copies p {
    flex: 1;
  }

  label {
    display: flex;
    align-items: center;
    gap: 6px;
    cursor: pointer;
  }

  input {
    margin: 0;
  }
</style>
