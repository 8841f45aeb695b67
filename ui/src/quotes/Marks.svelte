<!-- Right, wrong or unsure. A click on the chosen one takes it back. -->
<script lang="ts">
  import { quotes } from '../stores/quotes.svelte';
  import { t } from '../text';
  import type { QuoteMark } from '../types/QuoteMark';
  import { MARKS } from './actions';

  let { quote, chosen }: { quote: string; chosen: QuoteMark | null } = $props();
</script>

<div role="group" aria-label={t.quotes.mark}>
  {#each MARKS as { mark, icon: Icon } (mark)}
    <button
      class="button small {mark}"
      aria-pressed={mark === chosen}
      data-testid="mark-{mark}"
      onclick={() => quotes.edit({ kind: 'mark', quote, mark: mark === chosen ? null : mark })}
    >
      <Icon />{t.quotes.marks[mark]}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    gap: 2px;
  }

  button {
    gap: 3px;
    height: 24px;
    padding: 0 6px;
    color: var(--text-muted);
  }

  button :global(svg) {
    width: 13px;
    height: 13px;
  }

  div .button.right[aria-pressed='true'] {
    background: var(--success-soft);
    color: var(--success);
  }

  div .button.wrong[aria-pressed='true'] {
    background: var(--danger-soft);
    color: var(--danger);
  }

  div .button.unsure[aria-pressed='true'] {
    background: var(--warning-soft);
    color: var(--warning);
  }
</style>
