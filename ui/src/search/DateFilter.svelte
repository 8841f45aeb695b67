<!-- Which days are searched: a ready-made stretch, or a range. -->
<script lang="ts">
  import Popover from '../controls/Popover.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import Choice from './Choice.svelte';
  import { datePresets, type Dates, datesName, sameDates } from './filters';

  const ENDS = ['date_from', 'date_to'] as const;

  let open = $state(false);
  const name = $derived(datesName(search.request));
  const backwards = $derived.by(() => {
    const { date_from: from, date_to: to } = search.request;
    return from !== null && to !== null && from > to;
  });

  function choose(dates: Dates) {
    search.change(dates);
    open = false;
  }
</script>

<Popover label={t.search.date} text={name ?? t.search.date} on={name !== null} testid="date-filter" bind:open>
  <div class="menu">
    {#each datePresets() as { label, dates } (label)}
      <Choice {label} chosen={sameDates(dates, search.request)} onclick={() => choose(dates)} />
    {/each}
    <div class="menu-separator"></div>
    <div class="range">
      {#each ENDS as end (end)}
        <label class="muted small" for={end}>{t.search.dateEnds[end]}</label>
        <input
          id={end}
          class={['field', { unset: search.request[end] === null }]}
          type="date"
          max="9999-12-31"
          aria-invalid={backwards}
          bind:value={() => search.request[end] ?? '', (day) => search.change({ [end]: day || null })}
        />
      {/each}
      <p class={['small', { muted: !backwards, backwards }]}>
        {backwards ? t.search.datesBackwards : t.search.whatDatesAre}
      </p>
    </div>
  </div>
</Popover>

<style>
  .menu {
    width: 250px;
  }

  .range {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 6px var(--space-2);
    padding: 6px var(--space-2);
  }

  p {
    grid-column: span 2;
  }

  .unset:not(:focus-within) {
    color: var(--text-muted);
  }

  .backwards {
    color: var(--danger);
  }
</style>
