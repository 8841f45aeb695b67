<!-- An analysis as a chart, with what it leaves out. -->
<script lang="ts">
  import { settings } from '../stores/settings.svelte';
  import { t } from '../text';
  import type { AnalysisRow } from '../types/AnalysisRow';
  import { draw } from './charts/drawing';
  import { init } from './charts/echarts';
  import { currentLook } from './charts/look';
  import { choices, type Shown } from './choices.svelte';
  import { chartTitle, omissions } from './words';

  let { shown, onopen }: { shown: Shown; onopen: (row: AnalysisRow, term: number) => void } = $props();

  let width = $state(0);
  let look = $state.raw(currentLook());
  const drawing = $derived(draw(shown, look, width, choices.year));

  $effect(() => {
    void settings.dark;
    // By the next frame the page has taken on the new theme.
    const frame = requestAnimationFrame(() => (look = currentLook()));
    return () => cancelAnimationFrame(frame);
  });

  function chart(element: HTMLElement) {
    const drawn = init(element, null, { width: 1, height: 1 });
    drawn.on('click', ({ dataIndex, seriesIndex }) => {
      const row = drawing.rows[dataIndex];
      if (row) onopen(row, seriesIndex ?? 0);
    });
    $effect(() => {
      if (width === 0) return;
      drawn.resize({ width, height: drawing.height });
      drawn.setOption(drawing.option, { notMerge: true });
    });
    return () => drawn.dispose();
  }
</script>

<div bind:clientWidth={width}>
  <div
    class="chart"
    role="img"
    aria-label={t.analysis.chartLabel(chartTitle(shown))}
    data-testid="chart"
    style:height="{drawing.height}px"
    {@attach chart}
  ></div>
</div>
<p class="small muted" data-testid="omissions">
  {[...omissions(shown, drawing.rows.length), t.analysis.chartHint].join(' ')}
</p>

<style>
  .chart {
    overflow: hidden;
  }
</style>
