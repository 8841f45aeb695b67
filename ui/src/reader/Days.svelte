<!-- The day of the open diary entry or conversation, with the days before and after it that have one too. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';

  import { api } from '../api';
  import IconButton from '../controls/IconButton.svelte';
  import Popover from '../controls/Popover.svelte';
  import { nameOf, shortFolderOf } from '../paths';
  import { notices } from '../stores/notices.svelte';
  import { reader } from '../stores/reader.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { day as dayText, t } from '../text';
  import type { Calendar } from '../types/Calendar';
  import type { DayEntry } from '../types/DayEntry';

  let props: { path: string; day: string } = $props();

  const NONE: Calendar = { days: [], entries: [] };

  const path = $derived(props.path);
  const day = $derived(props.day);
  let calendar = $state.raw(NONE);
  let open = $state(false);

  const previous = $derived(calendar.days.findLast((other) => other < day));
  const next = $derived(calendar.days.find((other) => other > day));

  $effect(() => {
    void workspace.changes;
    let wanted = true;
    // A file that has gone has no calendar, and the reader says why.
    void api.calendar(path, day).then(
      (found) => wanted && (calendar = found),
      () => (calendar = NONE),
    );
    return () => (wanted = false);
  });

  /** Adds another month's days. The entries stay those of the open day. */
  function showMonth(date: string) {
    api.calendar(path, date).then(({ days }) => {
      calendar = {
        ...calendar,
        days: [...calendar.days, ...days.filter((each) => !calendar.days.includes(each))].sort(),
      };
    }, notices.fail);
  }

  function read({ path, at }: DayEntry) {
    open = false;
    reader.open({ path, ...at });
  }

  function goTo(date: string | undefined) {
    if (date) api.calendar(path, date).then(({ entries: [first] }) => first && read(first), notices.fail);
  }
</script>

<div class="days">
  <IconButton
    icon={ChevronLeft}
    label={t.reader.previousDay}
    disabled={!previous}
    data-testid="previous-day"
    onclick={() => goTo(previous)}
  />
  <Popover label={t.reader.calendar} text={dayText(day)} caret={false} testid="calendar" bind:open>
    <div class="panel">
      {#await import('./Month.svelte') then { default: Month }}
        <Month {day} days={calendar.days} onmonth={showMonth} onpick={goTo} />
      {/await}
      {#if calendar.entries.length > 1}
        <div class="menu-separator"></div>
        <p class="menu-heading">{t.reader.sameDay}</p>
        {#each calendar.entries as entry (entry.path)}
          <button
            class="menu-item"
            title={entry.path}
            aria-current={entry.path === path}
            data-testid="same-day"
            onclick={() => read(entry)}
          >
            {#if entry.scope}<span class="badge">{t.common.scopes[entry.scope]}</span>{/if}
            <span class="entry">
              <span class="truncate">{nameOf(entry.path)}</span>
              <span class="truncate small muted">{shortFolderOf(entry.path)}</span>
            </span>
          </button>
        {/each}
      {/if}
    </div>
  </Popover>
  <IconButton
    icon={ChevronRight}
    label={t.reader.nextDay}
    disabled={!next}
    data-testid="next-day"
    onclick={() => goTo(next)}
  />
</div>

<style>
  .days {
    display: flex;
  }

  .days > :global([data-testid='calendar']) {
    padding-inline: var(--space-1);
  }

  .entry {
    display: grid;
    min-width: 0;
  }

  .panel {
    width: 248px;
    min-height: 236px;
    padding: var(--space-1);
  }

  [aria-current='true'] {
    font-weight: 600;
  }
</style>
