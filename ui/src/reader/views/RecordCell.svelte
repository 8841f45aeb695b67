<!-- What a message or a record has in one column of a table. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Column } from '../../types/Column';
  import type { Item } from '../../types/Item';
  import Styled from '../items/Styled.svelte';
  import { momentOf, speakerOf, worded } from '../words';
  import { factOf } from './facts';

  let { item, column }: { item: Item; column: Exclude<Column, number> } = $props();

  const body = $derived(item.body);
</script>

{#if column === 'time'}
  <span class="number">{momentOf(item)}</span>
{:else if body.is === 'message'}
  {#if column === 'text'}<span data-words><Styled parts={body.text} /></span>{:else if column === 'speaker'}{speakerOf(
      body,
    )}{/if}
{:else if body.is === 'card' && column !== 'speaker'}
  {#if column === 'text' || column === 'subject'}
    <span data-words><Marked parts={body[column]} /></span>
  {:else if column === 'predicate'}
    <Marked parts={worded(body.predicate, t.reader.predicates)} />
  {:else if column === 'evidence' || column === 'aliases'}
    {#each body[column] as parts, i (i)}<p data-words><Marked {parts} /></p>{/each}
  {:else}
    {factOf(body, column)}
  {/if}
{/if}

<style>
  [data-words] {
    white-space: pre-line;
  }
</style>
