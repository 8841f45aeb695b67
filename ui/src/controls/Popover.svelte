<!-- A button with a small panel of controls under it. -->
<script lang="ts">
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';

  import { keepOpenForIme } from './ime';
  import type { Trigger } from './menu';
  import TriggerButton from './TriggerButton.svelte';

  interface Props extends Trigger {
    open?: boolean;
    align?: 'start' | 'end';
    children: Snippet;
  }

  let { open = $bindable(false), align = 'start', children, ...trigger }: Props = $props();
  // Building what is closed would hold up the first screen.
  let isBuilt = $state(false);
  $effect.pre(() => {
    if (open) isBuilt = true;
  });
</script>

<Popover.Root bind:open>
  <Popover.Trigger>
    {#snippet child({ props })}<TriggerButton {...trigger} {props} />{/snippet}
  </Popover.Trigger>
  {#if isBuilt}<Popover.Portal>
      <Popover.Content
        class="floating"
        role="dialog"
        aria-label={trigger.label}
        {align}
        sideOffset={4}
        collisionPadding={8}
        onEscapeKeydown={keepOpenForIme}
      >
        {@render children()}
      </Popover.Content>
    </Popover.Portal>{/if}
</Popover.Root>
