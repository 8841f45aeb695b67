<!-- A file or folder in one of the overview's lists. -->
<script lang="ts">
  import type { Component } from 'svelte';

  interface Props {
    icon: Component;
    path: string;
    name: string;
    detail: string;
    end: string;
    onclick: () => void;
  }

  let { icon: Icon, path, name, detail, end, onclick }: Props = $props();
</script>

<button title={path} {onclick}>
  <Icon />
  <span class="truncate">{name}</span>
  <span class="detail truncate small muted">{detail}</span>
  <span class="end small muted number">{end}</span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    width: 100%;
    height: 32px;
    padding: 0 var(--space-1);
    border-top: 1px solid var(--border);
  }

  button:hover {
    background: var(--hover);
  }

  button :global(svg) {
    color: var(--text-muted);
  }

  .detail {
    flex: 1;
  }

  .end {
    flex: none;
  }
</style>
