<!-- The topics of what the filters let through, above its list, while the box is empty. -->
<script lang="ts">
  import type { SearchRequest } from '../types/SearchRequest';
  import Topics from './Topics.svelte';

  let { request }: { request: SearchRequest } = $props();
</script>

<div class="strip"><Topics {request} rows={1} /></div>

<style>
  .strip {
    flex: none;
    max-height: 50%;
    padding: 6px var(--space-3);
    overflow: hidden auto;
    border-bottom: 1px solid var(--border);
  }
</style>
