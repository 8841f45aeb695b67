<!-- A passage that is too long to draw at once, one stretch of it at a time. -->
<script lang="ts">
  import { type Snippet, tick } from 'svelte';

  import { api } from '../../api';
  import { Job } from '../../stores/job.svelte';
  import { notices } from '../../stores/notices.svelte';
  import type { Visit } from '../../stores/reader.svelte';
  import { search } from '../../stores/search.svelte';
  import { t } from '../../text';
  import type { Item } from '../../types/Item';
  import type { Unit } from '../../types/Unit';
  import { anchorOf } from '../anchor';

  interface Props {
    first: Item;
    path: string;
    unit: Unit;
    visit: Visit;
    draw: Snippet<[Item]>;
  }

  let { first, path, unit, visit, draw }: Props = $props();

  const job = new Job('read on');
  const answer = $derived(search.answer?.id ?? null);
  let later = $derived.by((): Item | undefined => void answer);
  const item = $derived(later ?? first);
  const { start, end, length } = $derived(item.cut ?? { start: 0, end: 0, length: 0 });
  let element: HTMLElement;

  async function read(from: number, toMatch = false) {
    const at = anchorOf(first, unit, path);
    const next = await job.run((ticket) => api.readOn(ticket, answer, visit.reading, at, from, toMatch));
    if (job.error) notices.fail(job.error);
    if (!next) return;
    later = next;
    await tick();
    element.scrollIntoView({ block: 'start' });
  }

  $effect(() => () => job.cancel());
</script>

<div class="bar small muted" bind:this={element} data-testid="stretch">
  <span class="number">{t.reader.stretch(Math.floor((100 * start) / length), Math.ceil((100 * end) / length))}</span>
  <button class="link" disabled={start === 0} onclick={() => read(Math.max(2 * start - end, 0))}>
    {t.reader.earlier}
  </button>
  <button class="link" disabled={end === length} data-testid="read-on" onclick={() => read(end)}>
    {t.reader.later}
  </button>
  {#if item.is_match}
    <button class="link" data-testid="later-match" onclick={() => read(end, true)}>{t.reader.nextMatch}</button>
  {/if}
</div>
{@render draw(item)}

<style>
  .bar {
    position: sticky;
    top: 0;
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding: 0 var(--space-3);
    border-bottom: 1px solid var(--border);
    background: var(--surface-side);
  }

  button {
    min-height: 26px;
  }
</style>
