<!-- The short messages that float over the bottom of the window. -->
<script lang="ts">
  import Check from 'icon:check.svelte';
  import TriangleAlert from 'icon:triangle-alert.svelte';
  import X from 'icon:x.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import { notices } from '../stores/notices.svelte';
  import { t } from '../text';
</script>

<div class="notices" role="status">
  {#each notices.list as { id, text, warning, undo } (id)}
    <div class={['notice', { warning }]} data-testid="notice">
      {#if warning}<TriangleAlert />{:else}<Check />{/if}
      <span class="selectable">{text}</span>
      {#if undo}
        <button
          class="link"
          data-testid="undo"
          onclick={() => {
            notices.dismiss(id);
            undo();
          }}
        >
          {t.settings.undo}
        </button>
      {/if}
      {#if warning}<IconButton icon={X} label={t.common.close} onclick={() => notices.dismiss(id)} />{/if}
    </div>
  {/each}
</div>

<style>
  .notices {
    position: fixed;
    z-index: 50;
    inset: auto var(--space-4) 40px;
    display: grid;
    justify-items: center;
    gap: var(--space-2);
    pointer-events: none;
  }

  .notice {
    display: flex;
    align-items: center;
    gap: 10px;
    max-width: 640px;
    padding: var(--space-2) 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  .link {
    flex: none;
    pointer-events: auto;
  }

  .warning {
    padding-inline-end: var(--space-2);
    pointer-events: auto;
  }

  .notice > :global(svg) {
    color: var(--success);
  }

  .warning > :global(svg) {
    color: var(--warning);
  }
</style>
