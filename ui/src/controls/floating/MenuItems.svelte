<!-- The rows of a drop-down or context menu. -->
<script lang="ts">
  import Check from 'icon:check.svelte';
  import { DropdownMenu } from 'bits-ui';

  import type { MenuItem } from '../menu';

  let { items }: { items: MenuItem[] } = $props();
</script>

{#each items as item, i (i)}
  {#if item === 'separator'}
    <DropdownMenu.Separator class="menu-separator" />
  {:else if 'heading' in item}
    <div class="menu-heading" role="presentation">{item.heading}</div>
  {:else}
    {const choice = $derived(item.checked === undefined ? {} : { role: 'menuitemradio', 'aria-checked': item.checked })}
    <DropdownMenu.Item onSelect={item.select} disabled={item.disabled ?? false}>
      {#snippet child({ props })}
        <div {...props} {...choice} class="menu-item">
          {#if item.icon}<item.icon class="muted" />{/if}
          <span class="words">
            <span class="truncate">{item.label}</span>
            {#if item.detail}<span class="truncate muted small">{item.detail}</span>{/if}
          </span>
          {#if item.checked}<Check class="link" />{/if}
        </div>
      {/snippet}
    </DropdownMenu.Item>
  {/if}
{/each}

<style>
  .words {
    display: grid;
    flex: 1;
  }
</style>
