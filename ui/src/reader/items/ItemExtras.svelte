<!-- What is drawn after an item's words, in lists and in the reader alike: her emotion, tags, findings, and its star. -->
<script lang="ts">
  import Flags from '../../memory/Flags.svelte';
  import LineMark from '../../probes/LineMark.svelte';
  import ItemStar from '../../quotes/ItemStar.svelte';
  import { t } from '../../text';
  import type { Item } from '../../types/Item';
  import type { Unit } from '../../types/Unit';
  import { word } from '../words';

  interface Props {
    item: Item;
    path: string;
    unit?: Unit;
    /** In a list, the tags that every event has would drown the two that the benchmark sets. */
    brief?: boolean;
  }

  const props: Props = $props();

  const message = $derived(props.item.body.is === 'message' ? props.item.body : null);
  const tags = $derived(message?.tags.filter((tag) => !props.brief || /^(probe|inject)$/i.test(tag)) ?? []);
</script>

{#each message?.emotions ?? [] as emotion, i (i)}
  <span class="badge" title={t.reader.emotion} data-testid="emotion">{word(emotion, t.reader.emotions)}</span>
{/each}
{#each tags as tag, i (i)}
  <span class="badge" data-tag={tag.toLowerCase()} title={tag}>{word(tag, t.reader.tags)}</span>
{/each}
{#if props.item.body.is === 'card'}
  <Flags card={props.item.body} path={props.path} number={props.item.number} brief={props.brief ?? false} />
{/if}
<ItemStar item={props.item} path={props.path} unit={props.unit} />
{#if !props.brief}<LineMark path={props.path} id={props.item.id} />{/if}

<style>
  .badge {
    display: inline-block;
    margin-inline-start: var(--space-1);
  }

  [data-tag='probe'] {
    background: var(--warning-soft);
    color: var(--warning);
  }

  [data-tag='inject'] {
    background: var(--success-soft);
    color: var(--success);
  }
</style>
