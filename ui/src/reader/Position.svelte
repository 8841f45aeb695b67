<!-- A long file is fetched a page at a time, so its scroll bar spans only the page. This spans the file. -->
<script lang="ts">
  import { t } from '../text';

  let { line, lines, onjump }: { line: number; lines: number; onjump: (line: number) => void } = $props();
</script>

<div class="position small muted">
  <input
    type="range"
    min="1"
    max={lines}
    value={line}
    aria-label={t.reader.position}
    aria-valuetext={t.reader.lineOf(line, lines)}
    data-testid="position"
    oninput={({ currentTarget }) => onjump(currentTarget.valueAsNumber)}
  />
  <!-- The unseen copy is as wide as the words ever get, so the slider keeps its length while it is dragged. -->
  <span class="number">
    <span>{t.reader.lineOf(line, lines)}</span>
    <span class="widest">{t.reader.lineOf(lines, lines)}</span>
  </span>
</div>

<style>
  .position {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-3);
    height: 33px;
    padding: 0 var(--space-3);
    border-top: 1px solid var(--border);
  }

  input {
    flex: 1;
    min-width: 40px;
    height: 24px;
    background: linear-gradient(var(--border-strong) 0 0) center / 100% 3px no-repeat;
    appearance: none;
    cursor: pointer;
  }

  input::-webkit-slider-thumb {
    width: 12px;
    height: 12px;
    border: 0;
    border-radius: 50%;
    background: var(--accent);
    appearance: none;
  }

  .number {
    display: grid;
    text-align: end;
    white-space: nowrap;
  }

  .number span {
    grid-area: 1 / 1;
  }

  .widest {
    visibility: hidden;
  }
</style>
