<!-- The way to the lists, once there is one. -->
<script lang="ts">
  import Star from 'icon:star.svelte';

  import { quotes } from '../stores/quotes.svelte';
  import { count, t } from '../text';
</script>

{#if quotes.all.stars.length > 0 || quotes.isShown}
  <button
    class={['button number', quotes.isShown ? 'on' : 'muted']}
    title={t.quotes.title}
    aria-label={t.quotes.all(quotes.all.stars.length)}
    aria-pressed={quotes.isShown}
    data-testid="quotes"
    onclick={() => (quotes.isShown = !quotes.isShown)}
  >
    <Star />{count(quotes.all.stars.length)}
  </button>
{/if}

<style>
  button {
    gap: var(--space-1);
    padding: 0 6px;
  }

  /* As a kept item's, and unlike the star that saves a search. */
  button :global(svg) {
    color: var(--series-0);
    fill: currentcolor;
  }
</style>
