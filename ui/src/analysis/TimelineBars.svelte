<!-- The timeline's bars, on which dates are picked. They are drawn at every keystroke, so they use no chart library. -->
<script lang="ts">
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import type { TimelineBar } from '../types/TimelineBar';
  import type { Interval } from '../types/Interval';
  import { periodName, tickName } from './periods';
  import { amountText } from './words';

  interface Props {
    bars: TimelineBar[];
    interval: Interval;
    measure: 'lines' | 'mentions';
    /** Told which bar the pointer or the keyboard is on. */
    onpoint: (bar: TimelineBar | null) => void;
  }

  let { bars, interval, measure, onpoint }: Props = $props();

  const TALLEST = 38;
  const WIDEST_BAR = 40;
  const TICK_WIDTH = 92;

  const keysId = $props.id();
  let width = $state(0);
  let room = $state(0);
  let cursor = $state<number | null>(null);
  /** Where a drag, or a selection with Shift, began. */
  let anchor = $state<number | null>(null);
  let dragging = false;

  const floor = $derived(Math.min(Math.max(room - 1, 0), TALLEST));
  const slot = $derived(width / bars.length);
  const tallest = $derived(bars.reduce((most, bar) => Math.max(most, bar[measure]), 1));
  const current = $derived(cursor === null ? undefined : bars[cursor]);
  const picking = $derived(
    cursor === null ? null : { first: Math.min(anchor ?? cursor, cursor), last: Math.max(anchor ?? cursor, cursor) },
  );
  const ticks = $derived.by(() => {
    if (floor < TALLEST) return [];
    const step = Math.ceil(TICK_WIDTH / (slot || 1));
    // Each label is centred on its bar, so the outermost need room on both sides.
    const first = Math.ceil((step - 1) / 2);
    return bars
      .map((bar, index) => ({ bar, index }))
      .filter(({ index }) => index % step === first && index + first < bars.length);
  });

  $effect(() => onpoint(current ?? null));

  function isShown({ from, to }: TimelineBar): boolean {
    const { date_from, date_to, undated } = search.request;
    return !undated && (date_from === null || to >= date_from) && (date_to === null || from <= date_to);
  }

  /** One path for all the bars in, or outside, the date filter: ten years of days are too many elements. */
  function outline(shown: boolean): string {
    const thickness = Math.max(Math.min(slot * 0.76, WIDEST_BAR), 1);
    const shape = (bar: TimelineBar, index: number) => {
      const height = Math.max((bar[measure] / tallest) * floor, 2);
      return ['M', (index + 0.5) * slot - thickness / 2, floor, 'v', -height, 'h', thickness, 'v', height, 'z'];
    };
    return bars.flatMap((bar, index) => (bar.lines > 0 && isShown(bar) === shown ? shape(bar, index) : [])).join(' ');
  }

  /** Picking the dates that are already the filter lifts it. Dates without a match would only empty the pane. */
  function pick() {
    const picked = picking ? bars.slice(picking.first, picking.last + 1) : [];
    const dates = { date_from: picked[0]?.from ?? null, date_to: picked.at(-1)?.to ?? null };
    anchor = null;
    if (!picked.some((bar) => bar.lines > 0)) return;
    const again = dates.date_from === search.request.date_from && dates.date_to === search.request.date_to;
    search.change(again ? { date_from: null, date_to: null } : dates);
  }

  const within = (index: number) => Math.min(Math.max(index, 0), bars.length - 1);

  function point(event: PointerEvent & { currentTarget: HTMLElement }) {
    cursor = within(Math.floor((event.clientX - event.currentTarget.getBoundingClientRect().left) / slot));
  }

  function press(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.button !== 0) return;
    point(event);
    [anchor, dragging] = [cursor, true];
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function release() {
    if (dragging) pick();
    dragging = false;
  }

  function leave() {
    [cursor, anchor, dragging] = [null, null, false];
  }

  function key(event: KeyboardEvent) {
    const at = cursor ?? 0;
    const moves: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: bars.length - 1 };
    const to = moves[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (to !== undefined) {
      anchor = event.shiftKey ? (anchor ?? at) : null;
      cursor = within(to);
    } else if (event.key === 'Enter' || event.key === ' ') {
      pick();
    } else if (event.key === 'Escape') {
      [anchor, dragging] = [null, false];
      search.change({ date_from: null, date_to: null });
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div
  class="bars"
  role="slider"
  tabindex="0"
  aria-label={t.analysis.timeline}
  aria-describedby={keysId}
  aria-valuemin={0}
  aria-valuemax={bars.length - 1}
  aria-valuenow={cursor ?? 0}
  aria-valuetext={current && `${periodName(current, interval)}: ${amountText(current)}`}
  data-testid="timeline-bars"
  bind:clientWidth={width}
  bind:clientHeight={room}
  onpointerdown={press}
  onpointermove={point}
  onpointerup={release}
  onpointercancel={leave}
  onpointerleave={() => dragging || leave()}
  onfocus={() => (cursor ??= within(bars.findIndex(isShown)))}
  onblur={leave}
  onkeydown={key}
>
  <svg aria-hidden="true">
    {#if picking}
      <rect x={picking.first * slot} width={Math.max((picking.last - picking.first + 1) * slot, 2)} height={floor} />
    {/if}
    <path class="hidden" d={outline(false)} />
    <path d={outline(true)} />
    <line x2="100%" y1={floor + 0.5} y2={floor + 0.5} />
  </svg>
  <!-- As SVG text, WebKit would lay these out again with every change in the pane, at 30 ms a keystroke. -->
  {#each ticks as { bar, index }, tick (index)}
    <span class="tick" aria-hidden="true" style:left="{(index + 0.5) * slot}px" style:top="{floor + 2}px">
      {tickName(bar, interval, bars.length, tick === 0)}
    </span>
  {/each}
  <span id={keysId} hidden>{t.analysis.timelineKeys}</span>
</div>

<style>
  .bars {
    position: relative;
    flex: 1;
    min-width: 0;
    border-radius: 2px;
    outline-offset: 1px;
    cursor: pointer;
    touch-action: none;
  }

  svg {
    display: block;
    width: 100%;
    height: 100%;
    overflow: visible;
  }

  rect {
    fill: var(--selected);
  }

  path {
    fill: var(--accent);
    opacity: 0.8;
  }

  .hidden {
    fill: var(--border-strong);
  }

  line {
    stroke: var(--border-strong);
  }

  .tick {
    position: absolute;
    width: 120px;
    margin-left: -60px;
    color: var(--text-muted);
    font-size: 11px;
    text-align: center;
    pointer-events: none;
  }
</style>
