<!-- A month, in which only the days that have something to read can be picked. -->
<script lang="ts">
  import { parseDate } from '@internationalized/date';
  import ChevronLeft from 'icon:chevron-left.svelte';
  import ChevronRight from 'icon:chevron-right.svelte';
  import { Calendar } from 'bits-ui';

  import { locale, t } from '../text';

  interface Props {
    day: string;
    days: string[];
    onpick: (day: string) => void;
  }

  let { day, days, onpick }: Props = $props();
</script>

<div class="month">
  <Calendar.Root
    type="single"
    value={parseDate(day)}
    locale={locale.tag}
    calendarLabel={t.reader.calendar}
    weekdayFormat="narrow"
    preventDeselect
    disableDaysOutsideMonth={false}
    isDateUnavailable={(date) => !days.includes(date.toString())}
    onValueChange={(date) => date && onpick(date.toString())}
  >
    {#snippet children({ months, weekdays })}
      <div class="top">
        <Calendar.PrevButton>
          {#snippet child({ props })}
            <button {...props} class="button icon" aria-label={t.reader.previousMonth}><ChevronLeft /></button>
          {/snippet}
        </Calendar.PrevButton>
        <Calendar.Heading />
        <Calendar.NextButton>
          {#snippet child({ props })}
            <button {...props} class="button icon" aria-label={t.reader.nextMonth}><ChevronRight /></button>
          {/snippet}
        </Calendar.NextButton>
      </div>
      {#each months as month (month.value.toString())}
        <Calendar.Grid>
          <Calendar.GridHead>
            <Calendar.GridRow>
              {#each weekdays as name, i (i)}<Calendar.HeadCell class="small muted">{name}</Calendar.HeadCell>{/each}
            </Calendar.GridRow>
          </Calendar.GridHead>
          <Calendar.GridBody>
            {#each month.weeks as week, i (i)}
              <Calendar.GridRow>
                {#each week as date (date.toString())}
                  <Calendar.Cell {date} month={month.value}><Calendar.Day class="number" /></Calendar.Cell>
                {/each}
              </Calendar.GridRow>
            {/each}
          </Calendar.GridBody>
        </Calendar.Grid>
      {/each}
    {/snippet}
  </Calendar.Root>
</div>

<style>
  .top {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: var(--space-1);
    font-weight: 600;
  }

  .month :global {
    table {
      width: 100%;
      table-layout: fixed;
    }

    th {
      font-weight: 400;
    }

    td {
      padding: 0;
    }

    [data-calendar-day] {
      border-radius: var(--radius);
      background: var(--accent-soft);
      color: var(--accent);
      font-weight: 600;
      line-height: 30px;
      text-align: center;
      cursor: pointer;
    }

    [data-calendar-day][data-unavailable] {
      background: none;
      color: var(--text-muted);
      font-weight: 400;
      cursor: default;
    }

    [data-calendar-day][data-outside-month] {
      visibility: hidden;
    }

    [data-calendar-day][data-selected] {
      background: var(--accent);
      color: var(--on-accent);
    }
  }
</style>
