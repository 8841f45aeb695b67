<!-- Rows or records as a table, with a table for each sheet. A click on a heading sorts the whole file. -->
<script lang="ts">
  import ArrowDown from 'icon:arrow-down.svelte';
  import ArrowUp from 'icon:arrow-up.svelte';

  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Column } from '../../types/Column';
  import type { Item } from '../../types/Item';
  import type { Part } from '../../types/Part';
  import BriefItem from '../items/BriefItem.svelte';
  import Folded from '../items/Folded.svelte';
  import ItemExtras from '../items/ItemExtras.svelte';
  import type { Shown } from '../sheet.svelte';
  import { leafOf } from '../words';
  import { type Entry, entryAttributes } from './entries';
  import RecordCell from './RecordCell.svelte';

  let { shown, focused }: { shown: Shown; focused: Entry | undefined } = $props();

  const { visit, page, entries } = $derived(shown);
  const cellsOf = (item?: Item | null): Part[][] => (item?.body.is === 'row' ? item.body.cells : []);
  const isHead = ({ body }: Item) => body.is === 'row' && body.is_head && page.columns.length === 0;

  /** A table ends with its sheet, or at the next head. */
  const tables = $derived.by(() => {
    const all: { sheet: string; isNewSheet: boolean; head?: Entry; rows: Entry[] }[] = [];
    for (const entry of entries) {
      const [last, sheet] = [all.at(-1), leafOf(entry.item)];
      const isNewSheet = sheet !== (last?.sheet ?? '');
      if (isHead(entry.item)) all.push({ sheet, isNewSheet, head: entry, rows: [] });
      else if (!last || isNewSheet) all.push({ sheet, isNewSheet, rows: [entry] });
      else last.rows.push(entry);
    }
    return all;
  });

  function columnsOf(head: Item | null, rows: Entry[]): Column[] {
    if (page.columns.length > 0) return page.columns;
    const widths = rows.map(({ item }) => cellsOf(item).length);
    return Array.from({ length: Math.max(cellsOf(head).length, ...widths, 1) }, (_, i) => i);
  }

  function fits({ body }: Item): boolean {
    if (page.columns.length === 0) return body.is === 'row';
    if (body.is !== 'card') return body.is === 'message' && page.columns.includes('speaker');
    const telling = { claim: 'subject', entity: 'entity_type', memory: 'owner', probe: 'hits' } as const;
    return Object.entries(telling).some(([kind, column]) => kind === body.kind && page.columns.includes(column));
  }

  /** A claim's last words are its object. */
  function headingOf(column: Exclude<Column, number>): string {
    return column === 'text' && page.columns.includes('subject') ? t.reader.object : t.reader.columns[column];
  }

  function orderOf(column: Column) {
    if (visit.sorting?.column === column) return visit.sorting.descending ? 'descending' : 'ascending';
    return undefined;
  }

  /** Up, then down, then as the file has it. */
  function sort(column: Column) {
    const order = orderOf(column);
    visit.sortBy(order === 'descending' ? null : { column, descending: order === 'ascending' });
  }

  function numberOf({ location, line }: Item): number {
    return location && 'sheet' in location ? location.sheet.row : line;
  }
</script>

{#each tables as { sheet, isNewSheet, head, rows }, n (`${sheet} ${head?.key ?? ''}`)}
  {const heading = $derived(head?.item ?? (n === 0 ? page.head : null))}
  {const columns = $derived(columnsOf(heading, rows))}
  {const isTitle = $derived(!heading && tables[n + 1]?.head && !tables[n + 1]?.isNewSheet)}
  {#if isNewSheet}<div class="sheet label" data-testid="leaf">{sheet}</div>{/if}
  <table>
    {#if !isTitle}
      <thead>
        <tr {...head && entryAttributes(head, head === focused)}>
          <th class="line">{t.reader.lineNumber}</th>
          {#each columns as column (column)}
            {const order = $derived(orderOf(column))}
            {const name = $derived(typeof column === 'number' ? (cellsOf(heading)[column] ?? []) : [])}
            <th aria-sort={order}>
              <button title={t.reader.sortBy} data-testid="sort-{column}" onclick={() => sort(column)}>
                {#if typeof column !== 'number'}
                  {headingOf(column)}
                {:else if name.length > 0}
                  <span><Marked parts={name} /></span>
                {:else}
                  <span class="muted">{t.reader.column(column + 1)}</span>
                {/if}
                {#if order === 'ascending'}<ArrowUp />{:else if order}<ArrowDown />{/if}
              </button>
            </th>
          {/each}
        </tr>
      </thead>
    {/if}
    <tbody>
      {#each rows as entry (entry.key)}
        {const { item, path, context } = $derived(entry)}
        <tr {...entryAttributes(entry, entry === focused)}>
          <td class="line number label">{numberOf(item)}</td>
          {#if fits(item)}
            {#each columns as column (column)}
              <td>
                <div>
                  {#if typeof column === 'number'}
                    <span data-words><Marked parts={cellsOf(item)[column] ?? []} /></span>
                  {:else}
                    <RecordCell {item} {column} />
                  {/if}
                  {#if column === 'text' || column === columns.length - 1}
                    <ItemExtras {item} {path} />
                    {#if context.length > 0}<Folded
                        {context}
                        {path}
                        focus={entry === focused ? visit.found?.id : null}
                      />{/if}
                  {/if}
                </div>
              </td>
            {/each}
          {:else}
            <td class={{ broken: item.body.is === 'source' && item.body.broken }} colspan={columns.length}>
              <BriefItem {item} {path} date={item.date} />
              {#if context.length > 0}<Folded {context} {path} />{/if}
            </td>
          {/if}
        </tr>
      {/each}
    </tbody>
  </table>
{/each}

<style>
  table {
    min-width: 100%;
    border-spacing: 0;
    font-size: var(--size-ui);
  }

  th,
  td {
    padding: 5px 10px;
    border-bottom: 1px solid var(--border);
    text-align: start;
    vertical-align: top;
  }

  th {
    position: sticky;
    top: 0;
    background: var(--surface-side);
    font-weight: 600;
  }

  td > div {
    width: max-content;
    max-width: 26em;
  }

  [data-words] {
    white-space: pre-line;
  }

  button {
    display: flex;
    align-items: center;
    gap: 2px;
    width: max-content;
    min-width: 24px;
    max-width: 26em;
    min-height: 24px;
    margin-block: -2px;
  }

  button:hover,
  [aria-sort] {
    color: var(--accent);
  }

  .sheet {
    padding: var(--space-4) 10px var(--space-2);
    font-weight: 600;
  }

  th.line {
    vertical-align: middle;
  }

  .line {
    width: 1px;
    color: var(--text-muted);
    font-size: var(--size-small);
    text-align: end;
    white-space: nowrap;
  }

  .broken {
    background: var(--warning-soft);
  }
</style>
