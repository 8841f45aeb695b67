<!-- A long file is fetched a page at a time, so its scroll bar spans only the page. This spans the file. -->
<script lang="ts">
  import { t } from '../text';

  interface Props {
    /** From 0. */
    row: number;
    rows: number;
    /** Its rows are the file's lines. */
    isRaw: boolean;
    onjump: (row: number) => void;
  }

  let { row, rows, isRaw, onjump }: Props = $props();

  const words = $derived(isRaw ? t.reader.lineOf : t.reader.rowOf);
</script>

<div class="position small muted">
  <input
    type="range"
    min="1"
    max={rows}
    value={row + 1}
    aria-label={t.reader.position}
    aria-valuetext={words(row + 1, rows)}
    data-testid="position"
    oninput={({ currentTarget }) => onjump(currentTarget.valueAsNumber - 1)}
  />
  <!-- The unseen copy is as wide as the words ever get, so the slider keeps its length while it is dragged. -->
  <span class="number">
    <span>{words(row + 1, rows)}</span>
    <span class="widest">{words(rows, rows)}</span>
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
