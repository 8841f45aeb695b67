<!-- One match or neighbour of the result list, after its place in its file. -->
<script lang="ts">
  import BriefItem from '../reader/items/BriefItem.svelte';
  import { leafOf, sectionOf } from '../reader/words';
  import { t } from '../text';
  import type { Unit } from '../types/Unit';
  import type { ItemRow } from './rows';

  let { row, unit }: { row: ItemRow; unit: Unit } = $props();
  const { item, group, match } = $derived(row);
  const { location, body } = $derived(item);

  /** A document's lines mean nothing to its reader, but a sheet's rows do. */
  const number = $derived(location ? ('sheet' in location ? location.sheet.row : '') : item.line);
  const section = $derived(sectionOf(item));
  const isOwnHeading = $derived(!leafOf(item) && body.is === 'prose' && body.block === 'heading');
</script>

{#if section && section !== sectionOf(row.above) && !isOwnHeading}
  <span class="section truncate small muted" data-testid="section">{section}</span>
{/if}
<span class="place small muted">{number}</span>
<div class="text">
  {#if item.is_match && match.copies > 0}
    <span class="copies small muted" data-testid="copies-of">{t.results.copies(match.copies)}</span>
  {/if}
  <BriefItem {item} {unit} path={group.path} date={group.date} dim={!item.is_match} />
</div>

<style>
  .section {
    display: block;
    padding-inline-start: 44px;
    font-weight: 600;
  }

  .place {
    float: left;
    min-width: 34px;
    margin-inline-end: 10px;
    line-height: 23px;
    text-align: end;
  }

  .text {
    display: flow-root;
    margin-inline-start: 44px;
  }

  .copies {
    float: right;
    margin-inline-start: var(--space-2);
    line-height: 23px;
  }
</style>
