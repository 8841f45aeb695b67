<!-- A quote's words, their source, and what has become of it. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import { t } from '../text';
  import type { ShownQuote } from '../types/ShownQuote';

  let { quote, onopen }: { quote: ShownQuote; onopen?: (() => void) | undefined } = $props();

  const { state, place, moved } = $derived(quote);
</script>

<div>
  <blockquote class="selectable" data-testid="quote-text"><Marked parts={quote.text} /></blockquote>
  <p class="source small">
    {#if onopen && state.is !== 'gone'}
      <button class="link" title={place.path} data-testid="quote-source" onclick={onopen}>
        — <Marked parts={quote.source} />
      </button>
    {:else}
      <span class="muted" title={place.path} data-testid="quote-source">— <Marked parts={quote.source} /></span>
    {/if}
    {#if state.is !== 'same'}
      <span class="badge" data-testid="quote-state">{t.quotes.states[state.is]}</span>
    {:else if moved}
      <span class="muted" data-testid="quote-state">{t.quotes.nowIn(place.path.split('/').at(-1) ?? '')}</span>
    {/if}
  </p>
  {#if state.is === 'changed'}
    <p class="now muted selectable" data-testid="quote-now">{t.quotes.nowReads(state.now)}</p>
  {/if}
</div>

<style>
  div {
    overflow-wrap: anywhere;
  }

  blockquote,
  .now {
    max-height: 12lh;
    margin: 0;
    overflow: auto;
    white-space: pre-wrap;
  }

  blockquote {
    font-size: var(--size-text);
    line-height: 23px;
  }

  .source {
    display: flex;
    flex-wrap: wrap;
    gap: 2px var(--space-2);
    margin: 2px 0;
  }

  .badge {
    background: var(--warning-soft);
    color: var(--warning);
  }
</style>
