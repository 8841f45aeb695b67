<!-- A record or a passage of another file, which opens there. -->
<script lang="ts">
  import { type Place, reader } from '../stores/reader.svelte';
  import type { Item } from '../types/Item';
  import { anchorOf } from './anchor';
  import BriefItem from './items/BriefItem.svelte';

  let { item, place, testid }: { item: Item; place: Place; testid: string } = $props();
</script>

<button title={place.path} data-testid={testid} onclick={() => reader.open({ at: anchorOf(item), ...place })}>
  <BriefItem {item} path={place.path} />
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
