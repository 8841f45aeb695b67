<!-- One value of JSON, under the names of the objects and lists that it is the first value of. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import type { Item } from '../../types/Item';
  import type { BodyOf } from '../views/entries';
  import ItemExtras from './ItemExtras.svelte';

  let { item, value, path, after }: { item: Item; value: BodyOf<'value'>; path: string; after: Item | undefined } =
    $props();

  const isBranch = $derived(value.value.length === 0 && after?.body.is === 'value' && after.body.depth > value.depth);

  const DEEPEST = 12;
  /** The outermost object or list has no name, and indents nothing. */
  const indent = (depth: number) => Math.min(Math.max(depth - 1, 0), DEEPEST);
</script>

{#each value.opens as name, i (i)}
  {#if name}<div class="node branch label" style:--depth={indent(value.depth - value.opens.length + i)}>
      {name}
    </div>{/if}
{/each}
<div class="node" style:--depth={indent(value.depth)}>
  {#if value.key.length > 0}<span class={['key', isBranch ? 'branch' : 'muted']} data-words>
      <Marked parts={value.key} />
    </span>{/if}
  <span class="value"><span data-words><Marked parts={value.value} /></span><ItemExtras {item} {path} /></span>
</div>

<style>
  .node {
    display: flex;
    gap: 10px;
    padding-inline-start: calc(var(--depth) * 16px);
    /* A line down from each branch that it is in. */
    background: repeating-linear-gradient(90deg, transparent 0 3px, var(--border) 3px 4px, transparent 4px 16px) 0 0 /
      calc(var(--depth) * 16px) 100% no-repeat;
    font-size: var(--size-ui);
    line-height: 24px;
  }

  .branch {
    font-weight: 600;
  }

  .key.muted {
    flex: none;
    max-width: 45%;
  }

  .value {
    min-width: 0;
  }

  [data-words] {
    white-space: pre-wrap;
  }
</style>
