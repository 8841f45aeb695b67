<!-- A small panel of controls under its button. -->
<script lang="ts">
  import { Popover } from 'bits-ui';

  import { keepOpenForIme } from '../ime';
  import type { Borrower } from '../menu';
  import Lend from './Lend.svelte';

  let { open = $bindable(), lend, ...content }: Popover.ContentProps & { open: boolean; lend: Borrower } = $props();
</script>

<Popover.Root bind:open>
  <Popover.Trigger>
    {#snippet child({ props })}<Lend {props} {lend} />{/snippet}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      class="floating"
      role="dialog"
      sideOffset={4}
      collisionPadding={8}
      onEscapeKeydown={keepOpenForIme}
      {...content}
    />
  </Popover.Portal>
</Popover.Root>
