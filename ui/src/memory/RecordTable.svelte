<!-- Records as rows. A heading sorts them, and a row opens its card with its source, or its entity's page. -->
<script lang="ts">
  import ArrowDown from 'icon:arrow-down.svelte';
  import ArrowUp from 'icon:arrow-up.svelte';

  import Marked from '../controls/Marked.svelte';
  import { anchorOf } from '../reader/anchor';
  import ItemExtras from '../reader/items/ItemExtras.svelte';
  import Statement from '../reader/items/Statement.svelte';
  import { factOf } from '../reader/views/facts';
  import { memory } from '../stores/memory.svelte';
  import { reader } from '../stores/reader.svelte';
  import { count, day, t } from '../text';
  import type { Card } from '../types/Card';
  import type { Listed } from '../types/Listed';
  import type { MemorySummary } from '../types/MemorySummary';
  import type { RecordOrder } from '../types/RecordOrder';
  import type { RecordQuestion } from '../types/RecordQuestion';
  import type { RecordRow } from '../types/RecordRow';
  import { sourceName } from './words';

  interface Props {
    summary: MemorySummary;
    question: RecordQuestion;
    rows: RecordRow[];
    onsort: (sorting: Pick<RecordQuestion, 'order' | 'descending'>) => void;
  }

  let { summary, question, rows, onsort }: Props = $props();

  const columns: [RecordOrder, string][] = $derived.by(() => {
    const { owner, entity_type, chapter, confidence, evidence } = t.reader.columns;
    if (question.kind === 'entity') {
      return [
        ['whose', entity_type],
        ['support', t.memory.kinds.claim],
      ];
    }
    const isClaim = question.kind === 'claim';
    return [
      isClaim ? ['confidence', confidence] : ['whose', owner],
      ['chapter', chapter],
      ['date', t.memory.table.date],
      ['support', isClaim ? evidence : t.memory.kinds.claim],
    ];
  });

  function cell(column: RecordOrder, { listed, support }: RecordRow, card: Card): string {
    if (column === 'support') return support > 0 ? count(support) : '';
    if (column === 'date') return listed.item.date ? day(listed.item.date) : '';
    if (column === 'chapter') return card.chapter ? sourceName(card.chapter, summary) : '';
    if (column === 'confidence') return factOf(card, 'confidence');
    if (card.owner === 'user' && summary.current.length > 1)
      return `${factOf(card, 'owner')} · ${card.companion ?? ''}`;
    return factOf(card, 'entity_type') || factOf(card, 'owner') || factOf(card, 'companion');
  }

  function sortBy(order: RecordOrder) {
    onsort({
      order,
      descending: order === question.order ? !question.descending : !['whose', 'chapter'].includes(order),
    });
  }

  /** The reader takes half of the width, and the rows then wrap and move. */
  function keepInView(row: HTMLElement) {
    requestAnimationFrame(() => row.scrollIntoView({ block: 'nearest' }));
  }

  function open({ path, item }: Listed, card: Card) {
    const id = card.ids.find(([name]) => name === 'id')?.[1];
    if (card.kind === 'entity' && id) memory.show({ view: 'entity', id });
    else reader.show({ path, at: anchorOf(item), traced: card.kind !== 'entity' });
  }
</script>

<table data-testid="records">
  <thead class="small muted">
    <tr>
      <th>{t.reader.columns.text}</th>
      {#each columns as [order, heading] (order)}
        {const isSorted = $derived(order === question.order)}
        <th class={order} aria-sort={isSorted ? (question.descending ? 'descending' : 'ascending') : undefined}>
          <button title={t.reader.sortBy} data-testid="sort-{order}" onclick={() => sortBy(order)}>
            {heading}
            {#if isSorted && question.descending}<ArrowDown />{:else if isSorted}<ArrowUp />{/if}
          </button>
        </th>
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (`${row.listed.path} ${row.listed.item.id}`)}
      {const { path, item } = $derived(row.listed)}
      {#if item.body.is === 'card'}
        {const card = $derived(item.body)}
        {const isOpen = $derived(reader.place?.path === path && reader.match?.id === item.id)}
        <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the keyboard clicks the button in its first cell) -->
        <tr
          class={{ open: isOpen }}
          {@attach isOpen && keepInView}
          data-testid="record"
          onclick={() => open(row.listed, card)}
        >
          <td class="words">
            <button><Statement {card} /></button>
            {#each card.aliases as parts, i (i)}<span class="alias muted"><Marked {parts} /></span>{/each}
            {#if card.rank !== null}<span class="badge">{factOf(card, 'rank')}</span>{/if}
            {#if card.status && card.status !== 'active'}<span class="badge">{factOf(card, 'status')}</span>{/if}
            <ItemExtras {item} {path} brief />
            {#each card.evidence.filter((parts) => parts.some(({ term }) => term !== null)).slice(0, 1) as parts, i (i)}
              <div class="small muted"><Marked {parts} /></div>
            {/each}
          </td>
          {#each columns as [order] (order)}
            {const text = $derived(cell(order, row, card))}
            <td class="{order} truncate muted number" title={order === 'support' ? t.memory.support[card.kind] : text}>
              {text}
            </td>
          {/each}
        </tr>
      {/if}
    {/each}
  </tbody>
</table>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
  }

  th,
  td {
    padding: 4px 6px;
    border-bottom: 1px solid var(--border);
    font-weight: 400;
    text-align: start;
    vertical-align: baseline;
  }

  th button {
    white-space: nowrap;
  }

  th button:hover,
  [aria-sort] {
    color: var(--accent);
  }

  th :global(svg) {
    width: 12px;
    height: 12px;
    vertical-align: -1px;
  }

  tbody tr {
    cursor: pointer;
  }

  tbody tr:hover {
    background: var(--hover);
  }

  tbody tr.open {
    background: var(--selected);
  }

  td.truncate {
    max-width: 160px;
  }

  .words {
    width: 100%;
    font-size: var(--size-text);
    overflow-wrap: anywhere;
  }

  .alias::before {
    content: ' · ';
  }

  .whose,
  .confidence,
  .chapter,
  .date {
    padding-inline-end: var(--space-3);
  }

  .support {
    text-align: end;
  }

  @container pane (width < 700px) {
    .date {
      display: none;
    }
  }

  @container pane (width < 520px) {
    .chapter,
    .confidence {
      display: none;
    }
  }

  @container pane (width < 400px) {
    .support {
      display: none;
    }
  }
</style>
