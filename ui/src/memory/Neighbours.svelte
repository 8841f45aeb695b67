<!-- A small picture of an entity between those that claims tie it to. Each leads to its own page. -->
<script lang="ts">
  import { word } from '../reader/words';
  import { memory } from '../stores/memory.svelte';
  import { t } from '../text';
  import type { Neighbour } from '../types/Neighbour';

  let { name, neighbours, total }: { name: string; neighbours: Neighbour[]; total: number } = $props();

  /** In pixels. */
  const ROW = 44;

  /** Subjects stand on the left and objects on the right, unless that would make one side far the longer. */
  const placed = $derived.by(() => {
    const sorted = neighbours.toSorted((a, b) => Number(a.is_object) - Number(b.is_object));
    const subjects = sorted.filter(({ is_object }) => !is_object).length;
    const left = sorted.length > 4 ? Math.floor(sorted.length / 2) : subjects;
    const rows = Math.max(left, sorted.length - left);
    const nodes = sorted.map((neighbour, i) => {
      const [row, of] = i < left ? [i, left] : [i - left, sorted.length - left];
      return { neighbour, isLeft: i < left, y: ((rows - of) / 2 + row + 0.5) * ROW };
    });
    return { nodes, height: rows * ROW };
  });
</script>

<div class="picture" style:height="{placed.height}px" role="group" aria-label={t.memory.neighbours}>
  <svg viewBox="0 0 100 {placed.height}" preserveAspectRatio="none" aria-hidden="true">
    {#each placed.nodes as { neighbour, isLeft, y } (neighbour.id)}
      {const [middle, bend, end] = $derived([placed.height / 2, isLeft ? 39 : 61, isLeft ? 32 : 68])}
      <path d="M50 {middle} C{bend} {middle} {bend} {y} {end} {y}" />
    {/each}
  </svg>
  <strong class="truncate">{name}</strong>
  {#each placed.nodes as { neighbour, isLeft, y } (neighbour.id)}
    <button
      class={{ left: isLeft }}
      style:top="{y}px"
      title={neighbour.name}
      data-testid="neighbour"
      onclick={() => memory.show({ view: 'entity', id: neighbour.id })}
    >
      <span class="truncate">{neighbour.name}</span>
      <span class="truncate small muted">
        {word(neighbour.predicate, t.reader.predicates)}{neighbour.claims > 1 ? ` +${neighbour.claims - 1}` : ''}
      </span>
    </button>
  {/each}
</div>
{#if total > neighbours.length}<p class="small muted">{t.memory.moreNeighbours(total - neighbours.length)}</p>{/if}

<style>
  .picture {
    position: relative;
    align-self: center;
    width: min(100%, 620px);
  }

  svg {
    width: 100%;
    height: 100%;
  }

  path {
    fill: none;
    stroke: var(--border-strong);
    vector-effect: non-scaling-stroke;
  }

  strong,
  button {
    position: absolute;
    padding: 2px 10px;
    border-radius: var(--radius-large);
  }

  strong {
    top: 50%;
    left: 50%;
    max-width: 26%;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
    line-height: 24px;
    translate: -50% -50%;
  }

  button {
    left: 68%;
    display: grid;
    max-width: 32%;
    border: 1px solid var(--border-strong);
    background: var(--surface);
    line-height: 16px;
    translate: 0 -50%;
  }

  .left {
    inset-inline: auto 68%;
    text-align: end;
  }

  button:hover {
    border-color: var(--accent);
  }

  p {
    text-align: center;
  }
</style>
