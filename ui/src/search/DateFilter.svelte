<!-- Which days are searched: a ready-made stretch, or a range. -->
<script lang="ts">
  import Popover from '../controls/Popover.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import Choice from './Choice.svelte';
  import { type End, ENDS, refusedEnds } from './dates.svelte';
  import { datePresets, type Dates, datesName, sameDates } from './filters';

  refusedEnds.clear();

  let open = $state(false);
  const name = $derived(datesName(search.request));
  const backwards = $derived.by(() => {
    const { date_from: from, date_to: to } = search.request;
    return from !== null && to !== null && from > to;
  });
  const trouble = $derived(refusedEnds.size > 0 ? t.search.noSuchDay : backwards ? t.search.datesBackwards : null);

  function choose(dates: Dates) {
    refusedEnds.clear();
    search.change({ ...dates, undated: false });
    open = false;
  }

  // A field that holds no real day has the value of an empty one, and sends no `input` until it does.
  function read(end: End, field: HTMLInputElement) {
    if (field.validity.badInput) return void refusedEnds.add(end);
    const day = field.value || null;
    refusedEnds.delete(end);
    if (day !== search.request[end]) search.change({ [end]: day });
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
          aria-invalid={backwards || refusedEnds.has(end)}
          value={search.request[end] ?? ''}
          oninput={(event) => read(end, event.currentTarget)}
          onkeyup={(event) => read(end, event.currentTarget)}
        />
      {/each}
      <p class={['small', trouble ? 'trouble' : 'muted']}>{trouble ?? t.search.whatDatesAre}</p>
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

  .trouble {
    color: var(--danger);
  }
</style>
