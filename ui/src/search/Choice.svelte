<!-- One of the ready-made choices at the top of a filter's panel. -->
<script lang="ts">
  import Check from 'icon:check.svelte';

  interface Props {
    label: string;
    detail?: string;
    chosen: boolean;
    onclick: () => void;
  }

  let { label, detail, chosen, onclick }: Props = $props();

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const { nextElementSibling: ArrowDown, previousElementSibling: ArrowUp } = event.currentTarget;
    const target = ({ ArrowDown, ArrowUp } as Record<string, Element | null>)[event.key];
    if (target instanceof HTMLElement) target.focus();
  }
</script>

<button class="menu-item" aria-pressed={chosen} {onclick} onkeydown={step}>
  <span>{label}</span>
  <span class="detail truncate muted small">{detail}</span>
  {#if chosen}<Check class="link" />{/if}
</button>

<style>
  .detail {
    flex: 1;
  }
</style>
