<!-- One probe: its question, and what it recalled in each of two runs. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import { logName } from '../memory/words';
  import { anchorOf } from '../reader/anchor';
  import ItemExtras from '../reader/items/ItemExtras.svelte';
  import { plain } from '../reader/words';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { Log } from '../types/Log';
  import type { ProbeRow } from '../types/ProbeRow';
  import Hits from './Hits.svelte';
  import Why from './Why.svelte';

  interface Props {
    row: ProbeRow;
    run: Log;
    previous: Log | null;
    isSought: boolean;
    isAsking: boolean;
    onask: () => void;
  }

  let { row, run, previous, isSought, isAsking, onask }: Props = $props();

  const item = $derived((row.now ?? row.before)?.question);
  const path = $derived((row.now ? run : (previous ?? run)).path);
  const sought = $derived(isSought);
</script>

{#if item?.body.is === 'card'}
  {const card = $derived(item.body)}
  <section
    class={{ asking: isAsking }}
    data-testid="probe"
    {@attach (section) => void (sought && section.scrollIntoView({ block: 'start' }))}
  >
    <div class="top">
      <h3>
        <button
          class="question"
          title={t.probes.showQuestion}
          onclick={() => reader.show({ path, at: anchorOf(item) })}
        >
          <Marked parts={card.text} />
        </button>
        <ItemExtras {item} {path} brief />
      </h3>
      <span class="small muted">{[card.companion, card.chapter].filter(Boolean).join(' · ')}</span>
      {#if row.now}
        <button class={['button outline', { on: isAsking }]} aria-expanded={isAsking} data-testid="why" onclick={onask}>
          {t.probes.why}
        </button>
      {/if}
    </div>
    <div class="runs">
      <Hits asked={row.now} path={run.path} title={previous && t.probes.now} side="now" />
      {#if previous}
        <Hits asked={row.before} path={previous.path} title={t.probes.before(logName(previous))} side="before" />
      {/if}
    </div>
    {#if isAsking}
      <Why probe={{ path, against: previous?.path ?? null, id: item.id }} question={plain(card.text)} />
    {/if}
  </section>
{/if}

<style>
  section {
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    overflow: hidden;
    scroll-margin: var(--space-2);
  }

  .asking {
    border-color: var(--border-strong);
  }

  .top {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    min-height: 40px;
    padding: 6px 6px 2px var(--space-3);
  }

  h3 {
    flex: 1;
    font-size: var(--size-text);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .question:hover {
    color: var(--accent);
  }

  .runs {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: var(--space-2) var(--space-5);
    padding: 0 var(--space-3) 10px;
  }

  @container report (width < 580px) {
    .runs {
      grid-auto-flow: row;
    }
  }
</style>
