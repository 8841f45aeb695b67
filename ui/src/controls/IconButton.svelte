<!-- A button that shows only an icon. Its label is its tooltip and what a screen reader says. -->
<script lang="ts">
  import type { Component } from 'svelte';
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends HTMLButtonAttributes {
    icon: Component;
    label: string;
    /** Makes it a toggle. */
    pressed?: boolean;
  }

  let { icon: Icon, label, pressed, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={['button icon', { on: pressed }]}
  title={label}
  aria-label={label}
  aria-pressed={pressed}
  {...rest}
>
  <Icon />
</button>
