<!-- One of the things that stand side by side: a record that opens in the reader, perhaps with what differs marked. -->
<script lang="ts">
  import { anchorOf } from '../reader/anchor';
  import BriefItem from '../reader/items/BriefItem.svelte';
  import { reader } from '../stores/reader.svelte';
  import type { Listed } from '../types/Listed';
  import type { Part } from '../types/Part';

  interface Props {
    listed: Listed;
    caption?: string;
    /** Stands in for a memory's words, or for what a claim quotes. */
    parts?: Part[] | undefined;
    /** What its marks are. */
    marks?: 'lost' | 'gained' | undefined;
  }

  let { listed, caption, parts, marks }: Props = $props();

  const { path, item } = $derived(listed);
  const shown = $derived.by(() => {
    if (!parts || item.body.is !== 'card') return item;
    return {
      ...item,
      body: { ...item.body, ...(item.body.kind === 'claim' ? { evidence: [parts] } : { text: parts }) },
    };
  });
</script>

<button
  class={marks}
  title={path}
  data-testid="side"
  onclick={() => reader.show({ path, at: anchorOf(item), traced: true })}
>
  {#if caption}<span class="small muted">{caption}</span>{/if}
  <BriefItem item={{ ...shown, date: null, time: null }} {path} />
</button>

<style>
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    min-width: 0;
    padding: 6px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
  }

  button:hover {
    border-color: var(--accent);
  }

  .lost :global(mark) {
    background: var(--danger-soft);
    color: var(--danger);
    text-decoration: line-through;
  }

  .gained :global(mark) {
    background: var(--success-soft);
    color: var(--success);
    font-weight: 600;
  }
</style>
