<!-- One row of the result list. The list's keys and menu do all that the buttons under the pointer do. -->
<script lang="ts">
  import Braces from 'icon:braces.svelte';
  import Copy from 'icon:copy.svelte';
  import Ellipsis from 'icon:ellipsis.svelte';

  import { t } from '../text';
  import type { Unit } from '../types/Unit';
  import { isOpen } from './actions';
  import ResultFile from './ResultFile.svelte';
  import ResultItem from './ResultItem.svelte';
  import type { Row } from './rows';

  interface Props {
    row: Row;
    unit: Unit;
    index: number;
    folded: boolean;
    atCursor: boolean;
    pointed: boolean;
  }

  let { row, unit, index, folded, atCursor, pointed }: Props = $props();

  const item = $derived(row.kind === 'item' ? row.item : null);
  const open = $derived(isOpen(row));
</script>

<div
  id="result-{index}"
  class={['row', row.kind, { 'at-cursor': atCursor, open, apart: row.match.apart && item === row.match.items[0] }]}
  role="treeitem"
  aria-level={row.kind === 'file' ? 1 : 2}
  aria-expanded={row.kind === 'file' ? !folded : undefined}
  aria-selected={open}
  data-index={index}
  data-testid={item ? (item.is_match ? 'match' : 'context-line') : `result-${row.kind}`}
  data-path={row.group.path}
  data-line={item?.line}
>
  {#if row.kind === 'item'}
    <ResultItem {row} {unit} />
  {:else if row.kind === 'file'}
    <ResultFile group={row.group} {folded} />
  {:else}
    <span class="link">
      {row.from + row.count <= (row.group.end ?? 0) ? t.results.restOfFile(row.count) : t.results.between(row.count)}
    </span>
  {/if}
  {#if pointed && row.kind !== 'gap'}
    <span class="buttons" aria-hidden="true">
      {#if item && item.body.is !== 'source' && !item.location}
        <span data-action="raw" data-testid="raw-line" title={t.reader.showRaw}><Braces /></span>
      {/if}
      <span data-action="copy" data-testid="copy" title={item ? t.reader.copyWords : t.common.copyPath}><Copy /></span>
      <span data-action="menu" title={t.results.actions}><Ellipsis /></span>
    </span>
  {/if}
</div>

<style>
  .row {
    position: relative;
    display: flex;
    padding: 2px var(--space-2) 2px 0;
    border-radius: var(--radius);
    cursor: pointer;
  }

  .row:hover {
    background: var(--hover);
  }

  .row.open {
    background: var(--selected);
  }

  /* WebKit lays a flex item out more than once, and a keystroke changes all of these. */
  .item {
    display: flow-root;
  }

  .item:not(:hover) :global(.star:not(.kept)) {
    display: none;
  }

  .file {
    align-items: center;
    gap: var(--space-2);
    margin-top: 6px;
  }

  .gap {
    padding-inline-start: 44px;
  }

  .apart {
    margin-top: 9px;
  }

  .apart::before {
    position: absolute;
    inset: -5px var(--space-2) auto 44px;
    border-top: 1px dashed var(--border-strong);
    content: '';
  }

  .buttons {
    position: absolute;
    top: 0;
    right: 0;
    display: flex;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface-raised);
    color: var(--text-muted);
  }

  .file .buttons {
    right: 48px;
  }

  .buttons span {
    display: grid;
    place-items: center;
    width: 26px;
    height: 25px;
  }

  .buttons span:hover {
    background: var(--hover);
    color: var(--text);
  }
</style>
