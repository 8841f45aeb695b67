<!-- The button that opens a menu or popover. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';

  import type { Trigger } from './menu';

  let {
    label,
    text,
    icon: Icon,
    on,
    caret = true,
    testid,
    props,
  }: Trigger & { props: Record<string, unknown> } = $props();
</script>

<button
  {...props}
  class={['button', { icon: text === undefined, on }]}
  title={label}
  aria-label={text === undefined ? label : undefined}
  data-testid={testid}
>
  {#if Icon}<Icon />{/if}
  {#if text !== undefined}<span class="truncate">{text}</span>{/if}
  {#if text !== undefined && caret}<ChevronDown class="caret" />{/if}
</button>

<style>
  button {
    max-width: 240px;
  }
</style>
