<!-- An item in a list: a message with its speaker, a record with its kind, or a line as it reads. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Item } from '../../types/Item';
  import type { Part } from '../../types/Part';
  import type { Unit } from '../../types/Unit';
  import { momentOf, ownerOf, speakerOf } from '../words';
  import ItemExtras from './ItemExtras.svelte';
  import Statement from './Statement.svelte';
  import Styled from './Styled.svelte';

  interface Props {
    item: Item;
    path: string;
    unit?: Unit;
    /** A day that goes without saying. */
    date?: string | null;
    /** It is only a match's neighbour. */
    dim?: boolean;
  }

  let { item, path, unit = 'passage', date, dim = false }: Props = $props();

  const body = $derived(item.body);
  const moment = $derived(momentOf(item, date));
  const isMarked = (parts: Part[]) => parts.some(({ term }) => term !== null);
</script>

{#snippet cells(all: Part[][])}
  {#each all.filter((cell) => cell.length > 0) as parts, i (i)}<span class="cell"><Marked {parts} /></span>{/each}
{/snippet}

<div class={['brief', { muted: dim }]}>
  {#if moment}<span class={['time small muted number', { long: item.date && item.date !== date }]}>{moment}</span>{/if}
  {#if body.is === 'source'}
    {#if body.broken}<span class="badge">{t.reader.broken}</span>{/if}
    <Marked parts={body.text} />
  {:else if body.is === 'prose' && body.cells.length === 1}
    {#if body.bullet}<span class="muted">{body.bullet}</span>{/if}
    <span class={{ heading: body.block === 'heading' }}><Styled parts={body.cells.flat()} /></span>
  {:else if body.is === 'prose' || body.is === 'row'}
    {@render cells(body.cells)}
  {:else if body.is === 'message'}
    <span class={['speaker', body.speaker]}>{speakerOf(body)}</span>
    <Styled parts={body.text} />
  {:else if body.is === 'context'}
    <span class="badge">{t.reader.contexts[body.source]}</span>
    <Marked parts={body.text} />
  {:else if body.is === 'value'}
    {#if body.key.length > 0}<span class="muted"><Marked parts={body.key} />:</span>{/if}
    <Marked parts={body.value} />
  {:else}
    <span class="badge">{body.owner ? t.reader.memoryOf(ownerOf(body)) : t.reader.kinds[body.kind]}</span>
    <Statement card={body} />
    {#if body.aliases.length > 0}<span class="muted">{@render cells(body.aliases)}</span>{/if}
  {/if}
  <ItemExtras {item} {path} {unit} brief />
  {#if body.is === 'card'}
    {const evidence = $derived(body.evidence.find(isMarked) ?? body.evidence[0])}
    {#if evidence}<div class="evidence muted"><Marked parts={evidence} /></div>{/if}
  {/if}
</div>

<style>
  .brief {
    flex: 1;
    min-width: 0;
    font-size: var(--size-text);
    line-height: 23px;
    overflow-wrap: anywhere;
  }

  .time {
    float: right;
    margin-inline-start: var(--space-2);
  }

  /* Beside a whole date, less than 330px has room for only a word or two, so there the date takes the whole line. */
  .long {
    min-width: clamp(0%, (330px - 100%) * 1000, 100%);
    margin: 0;
    padding-inline-start: clamp(0px, (100% - 330px) * 1000, var(--space-2));
  }

  .speaker {
    margin-inline-end: 2px;
    color: var(--text-muted);
    font-size: var(--size-ui);
    font-weight: 600;
  }

  .character {
    color: var(--accent);
  }

  .heading {
    font-weight: 600;
  }

  .cell + .cell::before {
    color: var(--text-muted);
    content: ' · ';
  }

  .evidence {
    font-size: var(--size-ui);
  }
</style>
