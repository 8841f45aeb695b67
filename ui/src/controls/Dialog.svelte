<!-- A modal dialog. It is open for as long as it is drawn. -->
<script lang="ts">
  import X from 'icon:x.svelte';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';

  import { t } from '../text';
  import IconButton from './IconButton.svelte';
  import { keepOpenForIme } from './ime';

  interface Props {
    title: string;
    onclose: () => void;
    width?: number;
    children: Snippet;
    footer?: Snippet;
  }

  let { title, onclose, width = 560, children, footer }: Props = $props();
  let body = $state<HTMLElement>();

  function focusBody(event: Event) {
    event.preventDefault();
    body?.focus();
  }
</script>

<Dialog.Root bind:open={() => true, onclose}>
  <Dialog.Portal>
    <div class="backdrop">
      <Dialog.Content preventScroll={false} onEscapeKeydown={keepOpenForIme} onOpenAutoFocus={focusBody}>
        {#snippet child({ props })}
          <div {...props} class="dialog" style:width="{width}px">
            <div class="head">
              <Dialog.Title level={2}>{title}</Dialog.Title>
              <IconButton icon={X} label={t.common.close} onclick={onclose} data-testid="close-dialog" />
            </div>
            <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
            <div class="body" tabindex="0" bind:this={body}>{@render children()}</div>
            {#if footer}<div class="foot">{@render footer()}</div>{/if}
          </div>
        {/snippet}
      </Dialog.Content>
    </div>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .backdrop {
    position: fixed;
    z-index: 20;
    inset: 0;
    display: flex;
    align-items: center;
    justify-content: center;
    padding: var(--space-5);
    background: var(--backdrop);
  }

  .dialog {
    display: flex;
    flex-direction: column;
    max-width: 100%;
    max-height: 100%;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    outline: none;
    background: var(--surface-raised);
    box-shadow: var(--shadow);
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-3) var(--space-3) var(--space-2) 20px;
    font-size: var(--size-title);
    font-weight: 600;
  }

  .body {
    padding: var(--space-1) 20px 20px;
    overflow: auto;
    outline: none;
  }

  .foot {
    display: flex;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-2);
    padding: var(--space-3) 20px;
    border-top: 1px solid var(--border);
  }
</style>
