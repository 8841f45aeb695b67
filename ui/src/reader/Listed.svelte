<!-- A record or a line of another file, which opens there. -->
<script lang="ts">
  import ResultItem from '../results/ResultItem.svelte';
  import { type Place, reader } from '../stores/reader.svelte';
  import type { Item } from '../types/Item';

  let { item, place, testid }: { item: Item; place: Place; testid: string } = $props();
</script>

<button title={place.path} data-testid={testid} onclick={() => reader.open({ ...place, ...(item.hit ?? item.at) })}>
  <ResultItem {item} alone />
</button>

<style>
  button {
    display: flex;
    width: 100%;
    padding: 3px var(--space-2);
    border-radius: var(--radius);
  }

  button:hover {
    background: var(--hover);
  }
</style>
