<!-- A button with a small panel of controls under it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  import type { Trigger } from './menu';
  import TriggerButton from './TriggerButton.svelte';

  interface Props extends Trigger {
    open?: boolean;
    align?: 'start' | 'end';
    children: Snippet;
  }

  let { open = $bindable(false), align = 'start', children, ...trigger }: Props = $props();
</script>

<TriggerButton {...trigger} popup="dialog" bind:open>
  {#snippet floating({ FloatingPanel }, lend)}
    <FloatingPanel bind:open {lend} aria-label={trigger.label} {align} {children} />
  {/snippet}
</TriggerButton>
