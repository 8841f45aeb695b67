<!-- The chart's numbers as a table. Each leads to its matches, which is also the keyboard's way to them. -->
<script lang="ts">
  import { count, t } from '../text';
  import type { AnalysisRow } from '../types/AnalysisRow';
  import type { Shown } from './choices.svelte';
  import { chartTitle, figure, rowName, figuresTable, seriesNames } from './words';

  let { shown, onopen }: { shown: Shown; onopen: (row: AnalysisRow, term: number) => void } = $props();

  const PAGE = 100;

  let limit = $state(PAGE);
  const { rows, rows_total, rest } = $derived(shown.counts);
  const layout = $derived(figuresTable(shown));
  const names = $derived(seriesNames(shown));
</script>

<table
  class="number selectable"
  aria-label={chartTitle(shown)}
  data-testid="analysis-table"
  style:--columns={layout.columns.length}
>
  <thead class="small muted">
    <tr>
      <th scope="col">{layout.heading}</th>
      {#each layout.columns as { heading }, column (column)}<th scope="col">{heading}</th>{/each}
      {#if shown.question.measure === 'rate'}<th scope="col">{layout.characters}</th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each [...rows.slice(0, limit), ...(rest ? [rest] : [])] as row, index (index)}
      {const name = $derived(rowName(row, shown))}
      <tr class={{ muted: !row.group }}>
        <th scope="row">{name}</th>
        {#each layout.columns as { term, measure }, column (column)}
          {const figures = $derived(row.figures[term])}
          {const value = $derived(figure(figures?.[measure] ?? null, measure))}
          <td>
            {#if figures?.lines}
              <button
                class="link"
                aria-label={t.analysis.showMatches(names[term] ?? '', name, value)}
                onclick={() => onopen(row, term)}
              >
                {value}
              </button>
            {:else}
              <span class="muted">{value}</span>
            {/if}
          </td>
        {/each}
        {#if row.characters !== null}<td><span class="muted">{count(row.characters)}</span></td>{/if}
      </tr>
    {/each}
  </tbody>
</table>
{#if limit < rows.length}
  <p><button class="button outline" onclick={() => (limit *= 2)}>{t.analysis.showMore}</button></p>
{:else if rows.length < rows_total}
  <p class="small muted">{t.analysis.restInExport(rows.length, rows_total)}</p>
{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }

  /* A collapsed border would scroll away from under it. */
  thead th {
    position: sticky;
    top: 0;
    background: var(--surface);
    box-shadow: inset 0 -1px var(--border);
  }

  tbody tr {
    border-bottom: 1px solid var(--border);
  }

  tbody tr:hover {
    background: var(--hover);
  }

  th {
    padding: var(--space-1) var(--space-2);
    font-weight: 400;
    text-align: end;
    overflow-wrap: anywhere;
  }

  th:first-child {
    min-width: 11em;
    text-align: start;
  }

  td {
    width: min(11em, 60cqw / var(--columns));
    padding: 0;
    text-align: end;
  }

  td > * {
    display: block;
    width: 100%;
    padding: var(--space-1) var(--space-2);
    text-align: end;
  }

  p {
    text-align: center;
  }
</style>
