<!-- What the lab must run before there are memories to see, or to compare. -->
<script lang="ts">
  import { copyText } from '../stores/notices.svelte';
  import { t } from '../text';

  let { title }: { title: string } = $props();

  const COMMAND = 'uv run memory_bench/scripts/replay_mem0.py export';
</script>

<div class="note" data-testid="no-export">
  <h3>{title}</h3>
  <p>{t.memory.howToExport}</p>
  <p class="command">
    <code class="selectable">{COMMAND}</code>
    <button class="button outline" onclick={() => copyText(COMMAND)}>{t.memory.copyCommand}</button>
  </p>
  <p class="muted">{t.memory.afterExport}</p>
</div>

<style>
  .note {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-4);
    border-radius: var(--radius-large);
    background: var(--surface-side);
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: var(--size-text);
    font-weight: 600;
  }

  .command {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: var(--space-2);
  }

  code {
    padding: 6px var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
</style>
