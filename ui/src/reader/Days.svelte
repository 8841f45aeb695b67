<!-- The day of the open diary entry or conversation, with the days before and after it that have one too. -->
<script lang="ts">
  import ChevronLeft from 'icon:chevron-left.svelte';
  import ChevronRight from 'icon:chevron-right.svelte';
  import { untrack } from 'svelte';

  import { api } from '../api';
  import IconButton from '../controls/IconButton.svelte';
  import Popover from '../controls/Popover.svelte';
  import { nameOf, shortFolderOf } from '../paths';
  import { Job } from '../stores/job.svelte';
  import { notices } from '../stores/notices.svelte';
  import { reader } from '../stores/reader.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { day as dayText, t } from '../text';
  import type { Calendar } from '../types/Calendar';
  import type { DayEntry } from '../types/DayEntry';

  /** With `isWhole`, what is open is already all of the day's conversation. */
  let props: { path: string; day: string; isWhole: boolean } = $props();

  const NONE: Calendar = { days: [], entries: [], chats: 0 };
  const [showing, moving] = [new Job('calendar'), new Job('day')];

  const path = $derived(props.path);
  const day = $derived(props.day);
  let calendar = $state.raw(NONE);
  let open = $state(false);

  const previous = $derived(calendar.days.findLast((other) => other < day));
  const next = $derived(calendar.days.find((other) => other > day));

  $effect(() => {
    void [workspace.changes, path, day];
    untrack(() => void show());
  });

  $effect(() => () => [showing, moving].forEach((job) => job.cancel()));

  async function show() {
    const found = await showing.run((ticket) => api.calendar('calendar', ticket, path, day));
    // A file that has gone has no calendar, and the reader says why.
    calendar = found ?? (showing.error ? NONE : calendar);
  }

  function read({ path, at }: DayEntry) {
    open = false;
    reader.open({ path, ...(at && { at }) });
  }

  async function goTo(date: string | undefined) {
    if (!date) return;
    const found = await moving.run((ticket) => api.calendar('day', ticket, path, date));
    if (moving.error) notices.fail(moving.error);
    const first = found?.entries[0];
    if (!found || !first) return;
    open = false;
    if (found.chats > 1) reader.open({ path: first.path, view: 'chat', day: date });
    else read(first);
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
        <Month {day} days={calendar.days} onpick={goTo} />
      {/await}
      {#if calendar.entries.length > 1}
        <div class="menu-separator"></div>
        <p class="menu-heading">{t.reader.sameDay}</p>
        {#each calendar.entries as entry (entry.path)}
          <button
            class="menu-item"
            title={entry.path}
            aria-current={entry.path === path && !props.isWhole}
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
{#if calendar.chats > 1 && !props.isWhole}
  <button
    class="button whole"
    title={t.reader.wholeDayDetail(calendar.chats)}
    data-testid="whole-day"
    onclick={() => goTo(day)}
  >
    {t.reader.wholeDay}
  </button>
{/if}

<style>
  .days {
    display: flex;
  }

  .days > :global([data-testid='calendar']) {
    padding-inline: var(--space-1);
  }

  .whole {
    color: var(--accent);
  }

  .entry {
    display: grid;
    min-width: 0;
  }

  .panel {
    width: 264px;
    min-height: 236px;
    max-height: calc(var(--bits-floating-available-height) - 2px);
    padding: var(--space-1);
    overflow: hidden auto;
  }

  [aria-current='true'] {
    font-weight: 600;
  }
</style>
