<!-- CSV, or records of any shape, as a table. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Page } from '../../types/Page';
  import Others from '../Others.svelte';
  import { keyOf } from '../spots';
  import { plain } from '../words';
  import { rowAttributes } from './row';

  let { page, focused }: { page: Page; focused: number } = $props();

  const hasOthers = $derived(page.items.some(({ others }) => others.length > 0));
  /** The first line of CSV is the table's head already. It is a row too only while it matches. */
  const repeatsHead = $derived.by(() => {
    const first = page.at_start ? page.items[0] : undefined;
    return first?.body.is === 'row' && !first.hit && first.body.cells.map(plain).join() === page.columns.join();
  });
</script>

<table>
  <thead>
    <tr>
      <th class="line">{t.reader.lineNumber}</th>
      {#each page.columns as name, i (i)}<th><div>{name}</div></th>{/each}
      {#if hasOthers}<th><div>{t.reader.otherValues}</div></th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each page.items as item, i (keyOf(item.at))}
      {const body = $derived(item.body)}
      <tr {...rowAttributes(item, i === focused)}>
        {#if i > 0 || !repeatsHead}
          <td class="line number">{item.at.column === 0 ? item.at.line : ''}</td>
          {#if body.is === 'row'}
            {#each body.cells as parts, column (column)}<td><div><Marked {parts} /></div></td>{/each}
          {:else if body.is === 'source'}
            <td class={['source', { broken: body.broken }]} colspan={page.columns.length}>
              {#if body.broken && item.at.column === 0}<span class="badge">{t.results.broken}</span>{/if}
              <Marked parts={body.text} />
            </td>
          {/if}
          {#if hasOthers}<td><div><Others fields={item.others} /></div></td>{/if}
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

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

  div {
    width: max-content;
    max-width: 26em;
    white-space: pre-line;
  }

  .line {
    width: 1px;
    color: var(--text-muted);
    font-size: var(--size-small);
    text-align: end;
    white-space: nowrap;
    -webkit-user-select: none;
    user-select: none;
  }

  .source {
    font-family: var(--font-mono);
  }

  .broken {
    background: var(--warning-soft);
  }
</style>
