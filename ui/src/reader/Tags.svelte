<!-- A message's tags as badges. The benchmark's own two stand out. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import { t } from '../text';
  import type { Part } from '../types/Part';
  import { plain, worded } from './words';

  let { tags }: { tags: Part[][] } = $props();
</script>

{#each tags as tag, i (i)}
  <span class="badge" data-tag={plain(tag).toLowerCase()} title={plain(tag)}>
    <Marked parts={worded(tag, t.reader.tags)} />
  </span>
{/each}

<style>
  [data-tag='probe'] {
    background: var(--warning-soft);
    color: var(--warning);
  }

  [data-tag='inject'] {
    background: var(--success-soft);
    color: var(--success);
  }
</style>
