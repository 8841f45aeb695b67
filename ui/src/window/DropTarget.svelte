<!-- Says what will happen while a folder is dragged over the window. -->
<script lang="ts">
  import FolderOpen from 'icon:folder-open.svelte';

  import { t } from '../text';
</script>

<div data-testid="drop-target"><FolderOpen />{t.workspace.dropNow}</div>

<style>
  div {
    position: fixed;
    z-index: 40;
    inset: var(--space-2);
    display: grid;
    place-content: center;
    justify-items: center;
    gap: var(--space-3);
    border: 2px dashed var(--accent);
    border-radius: var(--radius-large);
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--size-title);
    opacity: 0.96;
  }

  div :global(svg) {
    width: 40px;
    height: 40px;
  }
</style>
