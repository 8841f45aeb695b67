<!-- A button with a drop-down menu of actions or choices. -->
<script lang="ts">
  import { DropdownMenu } from 'bits-ui';

  import type { MenuItem, Trigger } from './menu';
  import MenuItems from './MenuItems.svelte';
  import TriggerButton from './TriggerButton.svelte';

  let { items, align = 'start', ...trigger }: Trigger & { items: MenuItem[]; align?: 'start' | 'end' } = $props();

  let open = $state(false);
  // Building what is closed would hold up the first screen.
  let isBuilt = $state(false);
  $effect.pre(() => {
    if (open) isBuilt = true;
  });
</script>

<DropdownMenu.Root bind:open>
  <DropdownMenu.Trigger>
    {#snippet child({ props })}<TriggerButton {...trigger} {props} />{/snippet}
  </DropdownMenu.Trigger>
  {#if isBuilt}<DropdownMenu.Portal>
      <DropdownMenu.Content
        class="floating menu"
        aria-label={trigger.label}
        {align}
        sideOffset={4}
        collisionPadding={8}
        preventScroll={false}
      >
        <MenuItems {items} />
      </DropdownMenu.Content>
    </DropdownMenu.Portal>{/if}
</DropdownMenu.Root>
