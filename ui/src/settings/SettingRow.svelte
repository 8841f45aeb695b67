<!-- One setting: its name and what it does, with its control beside them and its list under them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    name: string;
    detail?: string;
    children?: Snippet;
    below?: Snippet;
  }

  let { name, detail, children, below }: Props = $props();
</script>

<div class="setting">
  <div class="line">
    <div class="words">
      <h3>{name}</h3>
      {#if detail}<p class="muted small">{detail}</p>{/if}
    </div>
    {@render children?.()}
  </div>
  {@render below?.()}
</div>

<style>
  .setting {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-3) 0;
    border-top: 1px solid var(--border);
  }

  .line {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }

  .words {
    flex: 1;
    overflow-wrap: anywhere;
  }

  h3 {
    font-size: inherit;
    font-weight: 600;
  }
</style>
