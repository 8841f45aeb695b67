<!-- The choice between days, weeks and months. -->
<script lang="ts">
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../text';
  import type { Unit } from '../types/Unit';
  import { choices } from './choices.svelte';
  import { UNITS } from './periods';

  let { unit, finest }: { unit: Unit; finest: Unit } = $props();

  const items: MenuItem[] = $derived(
    [null, ...UNITS].map((option) => ({
      label: option ? t.analysis.units[option] : t.analysis.fittingUnit,
      checked: option === choices.unit,
      disabled: option !== null && UNITS.indexOf(option) < UNITS.indexOf(finest),
      select: () => (choices.unit = option),
    })),
  );
</script>

<Menu label={t.analysis.unit} text={t.analysis.units[unit]} {items} align="end" testid="unit" />
