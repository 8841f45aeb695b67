<!-- The button that opens a menu or popover. That is built only once it is opened, or the keyboard has come to the button. -->
<script lang="ts">
  import ChevronDown from 'icon:chevron-down.svelte';
  import type { Snippet } from 'svelte';

  import type { Attributes, Borrower, Trigger } from './menu';

  interface Props extends Trigger {
    open: boolean;
    popup: 'menu' | 'dialog';
    floating: Snippet<[typeof import('./floating'), Borrower]>;
  }

  let { label, text, icon: Icon, on, caret = true, testid, open = $bindable(), popup, floating }: Props = $props();

  let isBuilt = $state(false);
  let lent = $state.raw<Attributes>();
  const untilBuilt = $derived({
    'aria-haspopup': popup,
    'aria-expanded': open,
    onfocus: (event: FocusEvent) => (isBuilt ||= (event.target as Element).matches(':focus-visible')),
    // A built menu opens at the press, and would not answer the click that follows it.
    onpointerdown: (event: PointerEvent) => (open ||= popup === 'menu' && event.button === 0),
    onclick: () => (open = true),
  });

  $effect.pre(() => {
    if (open) isBuilt = true;
  });
</script>

<button
  type="button"
  {...lent ?? untilBuilt}
  class={['button', { icon: text === undefined, on }]}
  title={label}
  aria-label={text === undefined ? label : undefined}
  data-testid={testid}
>
  {#if Icon}<Icon />{/if}
  {#if text !== undefined}<span class="truncate">{text}</span>{/if}
  {#if text !== undefined && caret}<ChevronDown class="caret" />{/if}
</button>
{#if isBuilt}
  {#await import('./floating') then parts}{@render floating(parts, (attributes) => void (lent = attributes))}{/await}
{/if}

<style>
  button {
    max-width: 240px;
  }
</style>
