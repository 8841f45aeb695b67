<!-- One match or neighbour of the result list, after its place in its file. -->
<script lang="ts">
  import BriefItem from '../reader/items/BriefItem.svelte';
  import { placeOf } from '../reader/words';
  import { t } from '../text';
  import type { Unit } from '../types/Unit';
  import type { ItemRow } from './rows';

  let { row, unit }: { row: ItemRow; unit: Unit } = $props();
  const { item, group, match } = $derived(row);
</script>

<span class="place truncate small muted" title={item.location && placeOf(item)}>{placeOf(item)}</span>
<div class="text">
  {#if item.is_match && match.copies > 0}
    <span class="copies small muted" data-testid="copies-of">{t.results.copies(match.copies)}</span>
  {/if}
  <BriefItem {item} {unit} path={group.path} date={group.date} dim={!item.is_match} />
</div>

<style>
  .place {
    flex: none;
    min-width: 34px;
    max-width: 96px;
    line-height: 23px;
    text-align: end;
  }

  .text {
    flex: 1;
    min-width: 0;
  }

  .copies {
    float: right;
    margin-inline-start: var(--space-2);
    line-height: 23px;
  }
</style>
