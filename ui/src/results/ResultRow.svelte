<!-- One row of the result list. The list's keys and menu do all that the buttons under the pointer do. -->
<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Copy from '@lucide/svelte/icons/copy';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';

  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { Row } from './list.svelte';
  import ResultFile from './ResultFile.svelte';
  import ResultItem from './ResultItem.svelte';

  interface Props {
    row: Row;
    index: number;
    folded: boolean;
    atCursor: boolean;
    pointed: boolean;
  }

  let { row, index, folded, atCursor, pointed }: Props = $props();

  const item = $derived(row.kind === 'item' ? row.item : null);
  const isOpen = $derived.by(() => {
    const line = reader.place?.path === row.group.path ? reader.line : undefined;
    return item !== null && line !== undefined && line >= item.at.line && line <= item.last_line;
  });
</script>

<div
  id="result-{index}"
  class={['row', row.kind, { 'at-cursor': atCursor, open: isOpen, apart: row.kind === 'item' && row.apart }]}
  role="treeitem"
  aria-level={row.kind === 'file' ? 1 : 2}
  aria-expanded={row.kind === 'file' ? !folded : undefined}
  aria-selected={isOpen}
  data-index={index}
  data-testid={item ? (item.hit ? 'match' : 'context-line') : `result-${row.kind}`}
  data-path={row.group.path}
  data-line={item && (item.hit ?? item.at).line}
>
  {#if item}
    <ResultItem {item} date={row.group.date} />
  {:else if row.kind === 'file'}
    <ResultFile group={row.group} {folded} />
  {:else}
    <span class="link">{t.results.restOfFile(row.group.count - row.group.reached)}</span>
  {/if}
  {#if pointed && row.kind !== 'rest'}
    <span class="buttons" aria-hidden="true">
      {#if item && item.body.is !== 'source'}
        <span data-action="raw" data-testid="raw-line" title={t.results.rawLine}><Braces /></span>
      {/if}
      <span data-action="copy" data-testid="copy" title={item ? t.results.copyLine : t.common.copyPath}><Copy /></span>
      <span data-action="menu" title={t.results.actions}><Ellipsis /></span>
    </span>
  {/if}
</div>

<style>
  .row {
    position: relative;
    display: flex;
    gap: 10px;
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

  .file {
    align-items: center;
    gap: var(--space-2);
    margin-top: 6px;
  }

  .rest {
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
