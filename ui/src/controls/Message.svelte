<!-- What a pane says in place of its content: an icon, a sentence, and what can be done. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component;
    title: string;
    detail?: string | undefined;
    testid?: string;
    children?: Snippet;
  }

  let { icon: Icon, title, detail, testid, children }: Props = $props();
</script>

<div class="message" data-testid={testid}>
  <span class="picture"><Icon /></span>
  <div role="status">
    <h2>{title}</h2>
    {#if detail}<p class="muted selectable">{detail}</p>{/if}
  </div>
  {#if children}<div class="actions">{@render children()}</div>{/if}
</div>

<style>
  .message {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: var(--space-3);
    width: 100%;
    max-width: 560px;
    margin: 0 auto;
    padding: min(8vh, 72px) var(--space-5) var(--space-5);
    text-align: center;
    overflow-wrap: anywhere;
  }

  .picture {
    display: grid;
    place-items: center;
    width: 44px;
    height: 44px;
    border-radius: 50%;
    background: var(--surface-sunken);
    color: var(--text-muted);
  }

  .picture :global(svg) {
    width: 22px;
    height: 22px;
  }

  h2 {
    font-size: var(--size-title);
    font-weight: 600;
  }

  p {
    margin-top: var(--space-1);
    white-space: pre-line;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: var(--space-2);
    max-width: 100%;
  }
</style>
