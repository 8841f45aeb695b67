<!-- One value of a tree of JSON. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';

  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Node } from '../../types/Node';

  let { node, hidesMatch, onfold }: { node: Node; hidesMatch: boolean; onfold: () => void } = $props();

  const size = $derived(t.reader.entries(node.size));
</script>

<div class="node" style:--depth={Math.min(node.depth, 12)}>
  {#if node.kind === 'object' || node.kind === 'array'}
    <button aria-expanded={!node.folded} disabled={node.size === 0} data-testid="branch" onclick={onfold}>
      {#if node.folded}<ChevronRight />{:else}<ChevronDown />{/if}
      {#if node.key.length > 0}<span class="key"><Marked parts={node.key} /></span>{/if}
      <span class="size small muted">
        {#if hidesMatch}<mark>{size}</mark>{:else}{size}{/if}
      </span>
    </button>
  {:else}
    <span class="key muted"><Marked parts={node.key} /></span>
    <span class={node.kind}><Marked parts={node.value} /></span>
  {/if}
</div>

<style>
  .node {
    display: flex;
    gap: 10px;
    padding-inline: calc(28px + var(--depth) * 16px) var(--space-3);
    font-size: var(--size-ui);
    line-height: 24px;
  }

  button {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    margin-inline-start: -20px;
  }

  button:disabled {
    opacity: 1;
  }

  button:disabled :global(svg) {
    visibility: hidden;
  }

  button .key {
    margin-inline-end: var(--space-1);
    font-weight: 600;
  }

  .node > .key {
    flex: none;
    max-width: 45%;
  }

  .size {
    flex: none;
  }

  .string {
    min-width: 0;
    white-space: pre-wrap;
  }

  .literal {
    color: var(--accent);
  }
</style>
