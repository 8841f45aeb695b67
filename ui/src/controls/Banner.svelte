<!-- A line across a pane that tells the user something about what is under it. -->
<script lang="ts">
  import CircleAlert from 'icon:circle-alert.svelte';
  import Info from 'icon:info.svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    text: string;
    tone?: 'info' | 'warning' | 'danger';
    testid?: string;
    /** Buttons, of the class `link`. */
    children?: Snippet;
  }

  let { text, tone = 'info', testid, children }: Props = $props();
</script>

<div class="banner small {tone}" role={tone === 'danger' ? 'alert' : 'status'} data-testid={testid}>
  {#if tone === 'info'}<Info />{:else}<CircleAlert />{/if}
  <span class="text selectable">{text}</span>
  {#if children}<span class="actions">{@render children()}</span>{/if}
</div>

<style>
  .banner {
    display: flex;
    flex: none;
    gap: var(--space-2);
    padding: 6px var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-side);
    color: var(--text-muted);
  }

  .banner :global(svg) {
    width: 14px;
    height: 18px;
  }

  .warning {
    background: var(--warning-soft);
    color: var(--warning);
  }

  .danger {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .text {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }

  .text:has(+ .actions) {
    min-width: 5em;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    align-content: start;
    gap: 0 var(--space-3);
    word-break: keep-all;
  }
</style>
