<!-- The line between two panes, which the pointer or the arrow keys move. -->
<script lang="ts">
  interface Props {
    label: string;
    value: number;
    min: number;
    max: number;
    /** How much the value grows when the line moves one pixel to the right. */
    perPixel: number;
    ondone: () => void;
  }

  let { label, value = $bindable(), min, max, perPixel, ondone }: Props = $props();

  const KEY_PIXELS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };
  let grabbed = $state<{ x: number; value: number } | null>(null);

  function move(from: number, pixels: number) {
    value = Math.min(Math.max(from + pixels * perPixel, min), max);
  }

  function grab(event: PointerEvent & { currentTarget: HTMLElement }) {
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    grabbed = { x: event.clientX, value };
  }

  function release() {
    if (grabbed) ondone();
    grabbed = null;
  }

  function step(event: KeyboardEvent) {
    const pixels = KEY_PIXELS[event.key];
    if (pixels === undefined) return;
    move(value, pixels);
    ondone();
  }
</script>

<div
  class={{ grabbed }}
  role="separator"
  tabindex="0"
  aria-label={label}
  aria-orientation="vertical"
  aria-valuenow={Math.round(value)}
  aria-valuemin={min}
  aria-valuemax={max}
  onpointerdown={grab}
  onpointermove={(event) => grabbed && move(grabbed.value, event.clientX - grabbed.x)}
  onpointerup={release}
  onpointercancel={release}
  onkeydown={step}
></div>

<style>
  div {
    position: relative;
    z-index: 5;
    flex: none;
    width: 1px;
    outline: none;
    background: var(--border);
    cursor: col-resize;
  }

  div::after {
    position: absolute;
    inset: 0 -5px 0 -1px;
    content: '';
  }

  div:hover,
  div:focus-visible,
  .grabbed {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
