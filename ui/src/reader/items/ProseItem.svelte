<!-- One line of Markdown, or a paragraph of a document. -->
<script lang="ts">
  import type { Item } from '../../types/Item';
  import type { BodyOf } from '../views/entries';
  import ItemExtras from './ItemExtras.svelte';
  import Picture from './Picture.svelte';
  import Styled from './Styled.svelte';

  interface Props {
    item: Item;
    prose: BodyOf<'prose'>;
    path: string;
    /** How many blank lines lie above it. */
    gap: number;
  }

  let { item, prose, path, gap }: Props = $props();
</script>

{#snippet pictures()}
  {#each prose.pictures as target, i (i)}<Picture from={path} {target} />{/each}
{/snippet}

{#if prose.block === 'row' || prose.block === 'head_row'}
  {#each prose.cells as parts, i (i)}
    <div class={['cell', { head: prose.block === 'head_row' }]}>
      <span data-words><Styled {parts} from={path} /></span>
      {#if i === prose.cells.length - 1}<ItemExtras {item} {path} />{@render pictures()}{/if}
    </div>
  {/each}
{:else if prose.block !== 'head_rule'}
  {const isDrawn = $derived(!item.is_match && (prose.block === 'fence' || prose.block === 'rule'))}
  <div
    class={['line', { quoted: prose.quoted, drawn: isDrawn }]}
    role={prose.block === 'heading' ? 'heading' : undefined}
    aria-level={prose.block === 'heading' ? Math.max(prose.level, 1) : undefined}
    data-block={prose.block}
    data-bullet={prose.bullet}
    style:--indent={Math.min(prose.indent, 8)}
    style:--gap={prose.block === 'code' && gap > 0 ? Math.min(gap, 3) : undefined}
  >
    {#if !isDrawn}<span class="words" data-words><Styled parts={prose.cells.flat()} from={path} /></span><ItemExtras
        {item}
        {path}
      />{/if}
    {@render pictures()}
  </div>
{/if}

<style>
  .line {
    margin-inline-start: calc(var(--indent) * 22px);
    line-height: 1.8;
  }

  .words {
    white-space: pre-wrap;
  }

  [data-bullet]::before {
    float: left;
    min-width: 22px;
    margin-inline-start: -22px;
    padding-inline-end: 6px;
    color: var(--text-muted);
    text-align: end;
    content: attr(data-bullet);
  }

  [data-bullet] {
    min-height: 1.8em;
  }

  .quoted {
    padding-inline-start: var(--space-3);
    border-inline-start: 3px solid var(--border-strong);
    color: var(--text-muted);
  }

  .drawn[data-block='fence'] {
    height: 12px;
  }

  [data-block='heading'] {
    padding-top: var(--space-1);
    font-weight: 600;
  }

  [aria-level='1'] {
    font-size: 20px;
    line-height: 1.6;
  }

  [aria-level='2'] {
    font-size: var(--size-title);
  }

  [data-block='code'],
  [data-block='fence'] {
    padding-inline: var(--space-3);
    background: var(--hover);
  }

  [data-block='code'] {
    padding-top: calc(var(--gap, 0) * 23px);
    font: var(--size-ui) / 23px var(--font-mono);
  }

  [data-block='html'] {
    color: var(--text-muted);
    font: var(--size-small) / 20px var(--font-mono);
  }

  [data-block='note'],
  [data-block='margin'] {
    color: var(--text-muted);
    font-size: var(--size-ui);
  }

  [data-block='note'] {
    padding-inline-start: var(--space-3);
    border-inline-start: 3px solid var(--border);
  }

  .drawn[data-block='rule'] {
    height: 13px;
    background: linear-gradient(var(--border) 0 0) center / 100% 1px no-repeat;
  }

  .cell {
    display: table-cell;
    min-width: 4.5em;
    padding: var(--space-1) 10px;
    border: 1px solid var(--border);
    font-size: var(--size-ui);
  }

  .head {
    font-weight: 600;
  }
</style>
