<!-- The head of the results while the search goes by meaning. Nothing under it is counted, charted or exported. -->
<script lang="ts">
  import BackButton from '../search/BackButton.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { originalOf } from './like.svelte';
  import MeaningSwitch from './MeaningSwitch.svelte';

  const isLike = $derived(originalOf(search.request.terms.query) !== undefined);
</script>

<div class="header">
  {#if search.canGoBack}<BackButton />{/if}
  <p class="truncate">
    <strong>{isLike ? t.recall.moreLikeThis : t.recall.closest}</strong>
    <span class="muted">· {isLike ? t.recall.approximate : t.recall.bestFirst}</span>
  </p>
  <MeaningSwitch />
</div>

<style>
  .header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    min-height: var(--bar-height);
    padding: 0 var(--space-2) 0 var(--space-3);
    border-bottom: 1px solid var(--border);
  }

  p {
    flex: 1;
  }

  strong {
    font-weight: 600;
  }
</style>
