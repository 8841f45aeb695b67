<!-- A menu under its button, or at any other place. -->
<script lang="ts">
  import { DropdownMenu } from 'bits-ui';

  import type { Borrower, MenuItem } from '../menu';
  import Lend from './Lend.svelte';
  import MenuItems from './MenuItems.svelte';

  interface Props extends DropdownMenu.ContentProps {
    open: boolean;
    items: MenuItem[];
    lend?: Borrower;
  }

  let { open = $bindable(), items, lend, ...content }: Props = $props();
</script>

<DropdownMenu.Root bind:open>
  {#if lend}
    <DropdownMenu.Trigger>
      {#snippet child({ props })}<Lend {props} {lend} />{/snippet}
    </DropdownMenu.Trigger>
  {/if}
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="floating menu" collisionPadding={8} preventScroll={false} {...content}>
      <MenuItems {items} />
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>
