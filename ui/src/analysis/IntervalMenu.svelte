<!-- The choice between days, weeks and months. -->
<script lang="ts">
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../text';
  import type { Interval } from '../types/Interval';
  import { choices } from './choices.svelte';
  import { INTERVALS } from './periods';

  let { interval, finest }: { interval: Interval; finest: Interval } = $props();

  const items: MenuItem[] = $derived(
    [null, ...INTERVALS].map((option) => ({
      label: option ? t.analysis.intervals[option] : t.analysis.fittingInterval,
      checked: option === choices.interval,
      disabled: option !== null && INTERVALS.indexOf(option) < INTERVALS.indexOf(finest),
      select: () => (choices.interval = option),
    })),
  );
</script>

<Menu label={t.analysis.interval} text={t.analysis.intervals[interval]} {items} align="end" testid="interval" />
