<!-- An item's star and mark. It often lies in a button, so the keyboard reaches it through the item's menu. -->
<script lang="ts">
  import { quotes } from '../stores/quotes.svelte';
  import { t } from '../text';
  import type { Item } from '../types/Item';
  import type { Unit } from '../types/Unit';
  import { pressStar } from './actions';

  let { item, path, unit = 'passage' }: { item: Item; path: string; unit?: Unit | undefined } = $props();

  const star = $derived(quotes.starOf(path, item));
  /** A mark judged the words that were kept, and says nothing of others in their place. */
  const isReworded = $derived(star && item.print !== null && !star.prints.includes(item.print));
  const mark = $derived(isReworded ? null : star?.mark);
  const badge = $derived(isReworded ? t.quotes.reworded : mark && t.quotes.marks[mark]);
  const isBlank = $derived(item.body.is === 'source' && item.body.text.every(({ text }) => !text.trim()));

  function click(event: MouseEvent) {
    event.stopPropagation();
    event.preventDefault();
    if (event.detail <= 1) pressStar(path, item, unit);
  }
</script>

{#if !isBlank}
  <span
    class={['star', { kept: star }]}
    role="img"
    aria-label={`${t.quotes.isKept} ${badge ?? ''}`}
    aria-hidden={!star}
    title={star ? star.note || t.quotes.annotate : t.quotes.keep}
    data-testid="star"
    data-kept={star !== undefined}
    data-mark={mark}
    onclick={click}
  >
    <svg viewBox="0 0 24 24">
      <path d="m12 3 2.8 5.8 6.3.9-4.6 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3-4.6-4.4 6.3-.9z" />
    </svg>{#if badge}<span class="badge">{badge}</span>{/if}
  </span>
{/if}

<style>
  .star {
    display: inline-flex;
    align-items: center;
    gap: 2px;
    margin: -3px 0;
    padding: 3px 1px;
    color: transparent;
    font-family: var(--font);
    vertical-align: middle;
    cursor: pointer;
    -webkit-user-select: none;
    user-select: none;
  }

  /* Until it is kept it takes no room, nor does the space before it, or it would leave an empty line after a full one. */
  .star:not(.kept) {
    margin-inline: -1px -21px;
  }

  svg {
    width: 15px;
    height: 15px;
    margin-top: -2px;
    fill: transparent;
    stroke: currentcolor;
    stroke-linejoin: round;
    stroke-width: 1.75;
  }

  :global(:is(:hover, [role='treeitem']:hover *, tr:hover *, p:hover *, [data-item]:hover *))
    > .star:not(.kept, :hover) {
    color: var(--text-muted);
  }

  .star:hover,
  .kept {
    color: var(--series-0);
  }

  .kept svg {
    fill: currentcolor;
  }

  [data-mark='right'] .badge {
    background: var(--success-soft);
    color: var(--success);
  }

  [data-mark='wrong'] .badge {
    background: var(--danger-soft);
    color: var(--danger);
  }

  [data-mark='unsure'] .badge {
    background: var(--warning-soft);
    color: var(--warning);
  }
</style>
