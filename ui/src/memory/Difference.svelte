<!-- What became of one memory, and the claims that rest on it. -->
<script lang="ts">
  import Listed from '../reader/Listed.svelte';
  import { t } from '../text';
  import type { DifferenceRow } from '../types/DifferenceRow';
  import Side from './Side.svelte';

  let { row }: { row: DifferenceRow } = $props();

  const [claims, total] = $derived(row.claims);
</script>

<div class="difference" data-testid="difference" data-fate={row.fate}>
  <span class="fate small {row.fate}" title={row.guess ? t.memory.guessed : undefined}>
    {row.guess ? t.memory.table.guess : t.memory.fates[row.fate]}
  </span>
  <div class={['sides', { guess: row.guess }]}>
    {#if row.old && row.fate !== 'unchanged'}<Side listed={row.old} parts={row.rewording?.old} marks="lost" />{/if}
    {#if row.new}<Side listed={row.new} parts={row.rewording?.new} marks="gained" />{/if}
  </div>
  {#if total > 0}
    <div class="claims">
      <p class="small muted">{t.memory.affects(total)}</p>
      {#each claims as { path, item }, i (i)}
        <Listed item={{ ...item, date: null, time: null }} place={{ path, traced: true }} testid="affected" />
      {/each}
      {#if total > claims.length}<p class="small muted">{t.reader.notListed(total - claims.length)}</p>{/if}
    </div>
  {/if}
</div>

<style>
  .difference {
    display: grid;
    grid-template-columns: 68px minmax(0, 1fr);
    gap: 2px var(--space-1);
  }

  .fate {
    padding-top: 10px;
    color: var(--text-muted);
  }

  .added {
    color: var(--success);
  }

  .reworded {
    color: var(--warning);
  }

  .gone {
    color: var(--danger);
  }

  .sides {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(220px, 100%), 1fr));
    gap: 6px;
  }

  .guess :global(button) {
    border-style: dashed;
  }

  .claims {
    grid-column: 2;
    margin-inline-start: 10px;
    border-inline-start: 1px solid var(--border-strong);
  }

  .claims p {
    padding-inline: var(--space-2);
  }
</style>
