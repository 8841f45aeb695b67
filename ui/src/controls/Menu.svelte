<!-- A button with a drop-down menu of actions or choices. -->
<script lang="ts">
  import type { MenuItem, Trigger } from './menu';
  import TriggerButton from './TriggerButton.svelte';

  let { items, align = 'start', ...trigger }: Trigger & { items: MenuItem[]; align?: 'start' | 'end' } = $props();

  let open = $state(false);
</script>

<TriggerButton {...trigger} popup="menu" bind:open>
  {#snippet floating({ FloatingMenu }, lend)}
    <FloatingMenu bind:open {items} {lend} aria-label={trigger.label} {align} sideOffset={4} />
  {/snippet}
</TriggerButton>
