<!-- What lies behind a message or a record, such as what she recalled. It is folded away unless it holds a match. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { ContextSource } from '../../types/ContextSource';
  import type { Item } from '../../types/Item';
  import type { PassageId } from '../../types/PassageId';
  import { share } from '../words';
  import ItemExtras from './ItemExtras.svelte';
  import Unfold from './Unfold.svelte';

  let { context, path, focus }: { context: Item[]; path: string; focus?: PassageId | null | undefined } = $props();

  const all = $derived(context.flatMap((item) => (item.body.is === 'context' ? [{ item, ...item.body }] : [])));
  const sources = $derived(all.map(({ source }) => source).filter((source, i, each) => each.indexOf(source) === i));
  /** The user's own choices, which last until the focus moves. */
  let chosen = $derived.by((): Partial<Record<ContextSource, boolean>> => (void focus, {}));

  function isOpen(wanted: ContextSource): boolean {
    return chosen[wanted] ?? all.some(({ source, item }) => source === wanted && (item.is_match || item.id === focus));
  }
</script>

<div class="folded">
  <div class="toggles">
    {#each sources as source (source)}
      <Unfold
        label={t.reader.contexts[source]}
        open={isOpen(source)}
        testid="unfold-{source}"
        onclick={() => (chosen = { ...chosen, [source]: !isOpen(source) })}
      />
    {/each}
  </div>
  {#each all.filter(({ source }) => isOpen(source)) as { item, text, score, chapter } (item.id)}
    <div class="context" data-testid="context" data-context={item.id} data-focus={item.id === focus ? '' : undefined}>
      {#if score !== null}<span class="badge number" title={t.reader.score}>{share(score)}</span>{/if}
      {#if chapter}<span class="badge">{chapter}</span>{/if}
      <span data-words><Marked parts={text} /></span><ItemExtras {item} {path} />
    </div>
  {/each}
</div>

<style>
  .folded {
    display: grid;
    gap: var(--space-1);
    max-width: var(--folded-width, none);
    justify-items: var(--folded-side, start);
  }

  .toggles {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-3);
  }

  .context {
    padding: 2px 10px;
    border-inline-start: 3px solid var(--border-strong);
    color: var(--text-muted);
    font-size: var(--size-ui);
    line-height: 1.65;
  }

  [data-words] {
    white-space: pre-wrap;
  }
</style>
