<!-- How far a line got: from its chapter into an event, into a memory, and among a probe's hits. -->
<script lang="ts">
  import CircleCheck from 'icon:circle-check.svelte';
  import CircleDashed from 'icon:circle-dashed.svelte';
  import CircleMinus from 'icon:circle-minus.svelte';

  import { api } from '../api';
  import { Answered } from '../memory/answer.svelte';
  import Caveats from '../memory/Caveats.svelte';
  import Waiting from '../memory/Waiting.svelte';
  import ListedItem from '../reader/Listed.svelte';
  import { t } from '../text';
  import type { Kept } from '../types/Kept';
  import type { Listed } from '../types/Listed';
  import type { ProbePlace } from '../types/ProbePlace';
  import type { Step } from '../types/Step';
  import { eventText, memoryText, recalledText } from './words';

  let { probe, line, onleave }: { probe: ProbePlace; line: Listed; onleave: () => void } = $props();

  const ICONS = { reached: CircleCheck, missed: CircleMinus, unknown: CircleDashed };

  const followed = new Answered(
    'journey',
    () => ({ probe, path: line.path, id: line.item.id }),
    (ticket, { probe, path, id }) => api.journey(ticket, probe, path, id),
  );
  const journey = $derived(followed.last?.answer);
</script>

{#snippet station(name: keyof typeof t.probes.stations, step: Step)}
  {const Icon = $derived(ICONS[step])}
  <dt class={step} title={t.probes.steps[step]} data-station={name} data-step={step}>
    <Icon />{t.probes.stations[name]}<span class="visually-hidden">{t.probes.steps[step]}</span>
  </dt>
{/snippet}

{#snippet memories(all: Kept[])}
  {#each all as { memory: { path, item }, place } (item.id)}
    <div class="listed">
      <ListedItem {item} place={{ path }} testid="journey-memory" />
      {#if place !== null}<span class="badge">{t.probes.place(place)}</span>{/if}
    </div>
  {/each}
{/snippet}

<div class="journey">
  <Waiting job={followed.job} answered={journey !== undefined} />
  {#if journey}
    <dl data-testid="journey" {@attach (list) => list.scrollIntoView({ block: 'nearest' })}>
      {@render station('chapter', 'reached')}
      <dd>
        {journey.chapter}
        <div class="listed"><ListedItem item={line.item} place={{ path: line.path }} testid="journey-line" /></div>
      </dd>
      {@render station('event', journey.to_event)}
      <dd>
        {eventText(journey)}
        {#if journey.event && (journey.is_reworded || journey.to_event === 'missed')}
          {const { path, item } = $derived(journey.event)}
          <div class="listed"><ListedItem {item} place={{ path }} testid="journey-event" /></div>
        {/if}
      </dd>
      {@render station('memory', journey.to_memory)}
      <dd>
        {memoryText(journey)}
        {@render memories(journey.memories)}
        {#if journey.alike.length > 0}<p class="muted">{t.probes.alike}</p>{/if}
        {@render memories(journey.alike)}
      </dd>
      {@render station('recalled', journey.recalled.step)}
      <dd>{recalledText(journey)}</dd>
    </dl>
    <Caveats caveats={journey.caveats} />
  {/if}
  <button class="link" data-testid="pick-another" onclick={onleave}>{t.probes.pickAnother}</button>
</div>

<style>
  .journey {
    display: grid;
    gap: 6px;
  }

  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: start;
    gap: 6px var(--space-4);
    margin: 0;
    line-height: 24px;
    scroll-margin-bottom: 48px;
  }

  dt {
    position: relative;
    display: flex;
    align-items: center;
    gap: 6px;
    color: var(--text-muted);
    font-weight: 600;
  }

  .reached {
    color: var(--success);
  }

  .missed {
    color: var(--warning);
  }

  dd {
    min-width: 0;
    margin: 0;
  }

  .listed {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    margin-inline-start: calc(-1 * var(--space-2));
  }

  .link {
    justify-self: start;
    min-height: 24px;
  }
</style>
