<!-- The way through a list that is longer than a page. -->
<script lang="ts">
  import { count, t } from '../text';

  interface Props {
    offset: number;
    size: number;
    total: number;
    onchange: (offset: number) => void;
  }

  let { offset, size, total, onchange }: Props = $props();

  const last = $derived(Math.max(Math.ceil(total / size) - 1, 0) * size);

  // The list may have shrunk on disk.
  $effect(() => {
    if (offset > last) onchange(last);
  });

  function go(event: MouseEvent & { currentTarget: HTMLElement }, to: number) {
    event.currentTarget.closest('[data-scrolls]')?.scrollTo(0, 0);
    onchange(to);
  }
</script>

{#if total > size}
  <div data-testid="pager">
    <button class="button outline" disabled={offset === 0} onclick={(event) => go(event, offset - size)}>
      {t.memory.previousPage}
    </button>
    <span class="muted number">{count(offset + 1)}–{count(Math.min(offset + size, total))} / {count(total)}</span>
    <button class="button outline" disabled={offset >= last} onclick={(event) => go(event, offset + size)}>
      {t.memory.nextPage}
    </button>
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: var(--space-3);
    padding-top: var(--space-3);
  }
</style>
