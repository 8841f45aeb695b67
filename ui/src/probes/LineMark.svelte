<!-- After a line of a chapter: the memories that it seems to have left, or that it left none. -->
<script lang="ts">
  import Lightbulb from 'icon:lightbulb.svelte';

  import { anchorOf } from '../reader/anchor';
  import { plain } from '../reader/words';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { PassageId } from '../types/PassageId';
  import { remembered } from './remembered.svelte';

  let { path, id }: { path: string; id: PassageId } = $props();

  const FEW = 3;

  const line = $derived(remembered.of(path, id));
</script>

{#if line}
  {#each line.memories.slice(0, FEW) as { memory: { path, item }, by_turn } (`${path} ${item.id}`)}
    <button
      class={{ guess: !by_turn }}
      title={by_turn ? t.probes.byTurn : t.probes.guess}
      data-testid="left-memory"
      onclick={() => reader.open({ path, at: anchorOf(item) })}
    >
      <Lightbulb />{item.body.is === 'card' ? plain(item.body.text) : ''}
    </button>
  {:else}
    <span class="none muted" data-testid="left-none">{line.is_filler ? t.probes.skipped : t.probes.noMemory}</span>
  {/each}
  {#if line.memories.length > FEW}<span class="none muted">
      {t.probes.moreMemories(line.memories.length - FEW)}
    </span>{/if}
{/if}

<style>
  button,
  .none {
    font: var(--size-small) / 20px var(--font);
  }

  button {
    display: flex;
    gap: var(--space-1);
    margin-block: 2px;
    padding: 1px var(--space-2) 1px var(--space-1);
    border: 1px solid var(--success);
    border-radius: var(--radius);
    background: var(--success-soft);
    color: var(--success);
  }

  button:hover {
    text-decoration: underline;
  }

  button :global(svg) {
    width: 14px;
    height: 20px;
  }

  .guess {
    border-style: dashed;
  }

  .none {
    display: inline-block;
    margin-inline-start: var(--space-2);
    padding-inline: 6px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    white-space: nowrap;
  }
</style>
