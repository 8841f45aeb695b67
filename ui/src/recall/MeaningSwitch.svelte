<!-- Chooses between the matches of these words, and what comes closest to their meaning. -->
<script lang="ts">
  import Segmented from '../controls/Segmented.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
</script>

<span data-testid="meaning-switch">
  <Segmented
    label={t.recall.findBy}
    options={[
      { value: 'results', label: t.recall.theseWords },
      { value: 'meaning', label: t.recall.thisMeaning },
    ] as const}
    value={search.view}
    onchange={(view) => (search.view = view)}
  />
</span>

<style>
  span {
    display: flex;
    margin: 2px var(--space-1) 2px 0;
  }
</style>
