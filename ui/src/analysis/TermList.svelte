<!-- The terms being compared, each with its colour and totals, and the box that adds one. It is the chart's legend. -->
<script lang="ts">
  import X from 'icon:x.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { entered } from '../controls/ime';
  import { t } from '../text';
  import type { Breakdown } from '../types/Breakdown';
  import type { Question } from '../types/Question';
  import { choices, type Shown } from './choices.svelte';
  import { figuresText, hasQuery, measureText, seriesNames, termNames } from './words';

  let { question, shown }: { question: Question; shown: Shown | null } = $props();

  const MOST_TERMS = 6;
  /** More totals in full would push the chart out of a small window. */
  const MOST_IN_FULL = 2;

  let text = $state('');
  const names = $derived(question.moods ? (shown?.question.moods ? seriesNames(shown) : []) : termNames(question));

  const isCounted = (by: Breakdown) => by === 'calendar' || by === 'chapter' || by === 'file' || by === 'scope';

  /** A brief total has only the chosen measure. */
  function totalOf(name: string, brief: boolean): string {
    const term = shown ? seriesNames(shown).indexOf(name) : -1;
    const total = shown?.counts.terms[term];
    if (!shown || !total) return '…';
    const { by, measure } = shown.question;
    if (brief) return measureText(total.figures, measure);
    const rest = shown.counts.rest?.figures[term]?.lines ?? 0;
    return [
      figuresText(total.figures),
      isCounted(by) && total.groups > 0 && t.analysis.inGroups(total.groups, by),
      rest > 0 && t.analysis.besides(rest, t.analysis.rests[by]),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  function add() {
    const term = text.trim();
    if (term !== '' && !names.includes(term)) choices.compared = [...question.compared, term];
    text = '';
  }
</script>

<ul class={{ moods: question.moods }} aria-label={t.analysis.terms}>
  {#each names as name, term (term)}
    <li class="term" data-testid="term" style:--series="var(--series-{term})">
      <div>
        <p class="name truncate" title={name}>{name}</p>
        <p class="small muted number" title={totalOf(name, false)}>{totalOf(name, names.length > MOST_IN_FULL)}</p>
      </div>
      {#if term > 0 && !question.moods}
        <IconButton
          icon={X}
          label={t.common.remove(name)}
          onclick={() => (choices.compared = question.compared.filter((other) => other !== name))}
        />
      {/if}
    </li>
  {/each}
  {#if names.length < MOST_TERMS && hasQuery(question.request) && !question.moods}
    <li class="adding">
      <input
        class="field"
        placeholder="+ {t.analysis.compare}"
        aria-label={t.analysis.compare}
        data-testid="compare"
        bind:value={text}
        {@attach entered(add)}
      />
      {#if text.trim() !== ''}<button class="button outline" data-testid="compare-add" onclick={add}>
          {t.analysis.add}
        </button>{/if}
    </li>
  {/if}
</ul>

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin: 0;
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    max-width: 100%;
  }

  .term {
    padding: 5px 0 5px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  .term div {
    min-width: 0;
  }

  .term div:last-child {
    padding-inline-end: 10px;
  }

  /* Eight boxes would push the chart out of a small window. */
  .moods {
    row-gap: 0;
  }

  .moods .term {
    padding: 0;
    border: 0;
  }

  .moods div {
    display: flex;
    align-items: baseline;
    gap: 6px;
  }

  .name {
    max-width: 260px;
    font-weight: 600;
  }

  .name::before {
    content: '';
    display: inline-block;
    width: 10px;
    height: 10px;
    margin-inline-end: 6px;
    border-radius: 2px;
    background: var(--series);
  }

  input {
    width: 180px;
  }
</style>
