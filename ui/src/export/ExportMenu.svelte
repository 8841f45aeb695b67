<!-- The ways to take a search's matches or their analysis away, and the progress of a long export. -->
<script lang="ts">
  import Download from 'icon:download.svelte';

  import { choices } from '../analysis/choices.svelte';
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { saving } from './saving.svelte';

  const FORMATS = ['xlsx', 'csv', 'md', 'json'] as const;
  const TABLE_FORMATS = ['xlsx', 'csv'] as const;

  const ofChart: MenuItem[] = $derived.by(() => {
    const { shown } = choices;
    if (!shown?.counts.rows.length) return [];
    const disabled = saving.job.busy;
    return [
      { heading: t.exports.thisAnalysis },
      { label: t.exports.image, disabled, select: () => void saving.image(shown) },
      ...TABLE_FORMATS.map((format) => ({
        label: t.exports.table(t.exports.formats[format]),
        disabled,
        select: () => void saving.table(shown, format),
      })),
      'separator',
    ];
  });

  const ofMatches: MenuItem[] = $derived.by(() => {
    const { answer } = search;
    if (!answer) return [];
    return [
      { heading: t.exports.allMatches(answer.summary.total) },
      ...FORMATS.map((format) => ({
        label: t.exports.formats[format],
        detail: t.exports.formatsExplained[format],
        disabled: saving.job.busy,
        select: () => void saving.matches(answer, format),
      })),
    ];
  });
</script>

<Menu
  label={t.exports.explained}
  text={t.exports.export}
  icon={Download}
  items={[...ofChart, ...ofMatches]}
  align="end"
  testid="export"
/>
{#if saving.percent !== null}
  {#await import('./ExportProgress.svelte') then { default: ExportProgress }}<ExportProgress />{/await}
{/if}
