<!-- A memory, a claim, an entity or a probe, as a card. Its ids are behind "details". -->
<script lang="ts">
  import ChevronDown from 'icon:chevron-down.svelte';
  import ChevronRight from 'icon:chevron-right.svelte';
  import type { Snippet } from 'svelte';

  import Marked from '../../controls/Marked.svelte';
  import type { Visit } from '../../stores/reader.svelte';
  import { t } from '../../text';
  import type { Card } from '../../types/Card';
  import type { Item } from '../../types/Item';
  import Trails from '../Trails.svelte';
  import { type Fact, factOf } from '../views/facts';
  import { momentOf, ownerOf } from '../words';
  import ItemExtras from './ItemExtras.svelte';
  import Statement from './Statement.svelte';

  interface Props {
    item: Item;
    card: Card;
    path: string;
    visit: Visit;
    /** What is folded under it. */
    children: Snippet;
  }

  let { item, card, path, visit, children }: Props = $props();

  const FACTS: Fact[] = ['entity_type', 'status', 'domain', 'confidence', 'hits', 'chapter', 'companion', 'latency'];

  const traced = $derived(visit.traced.has(item.id));
  const facts = $derived(
    FACTS.filter((fact) => fact !== 'companion' || (card.owner !== 'character' && card.kind !== 'claim'))
      .map((fact) => [fact, factOf(card, fact)] as const)
      .filter(([, value]) => value),
  );
  let clicked = $state(false);
  let detailed = $state(false);

  function toggle() {
    clicked = true;
    if (!visit.traced.delete(item.id)) visit.traced.set(item.id, null);
  }
</script>

<div class="place">
  <div class="card framed" data-testid="card" data-kind={card.kind}>
    <div class="top label small muted">
      <span class="badge">{card.owner ? t.reader.memoryOf(ownerOf(card)) : t.reader.kinds[card.kind]}</span>
      {#if card.rank !== null}<span class="badge rank" data-testid="rank">{t.reader.rank(card.rank)}</span>{/if}
      <span class="time number">{momentOf(item)}</span>
    </div>
    <p class={['statement', card.kind]}><Statement {card} /><ItemExtras {item} {path} /></p>
    {#each card.evidence as evidence, i (i)}
      <blockquote title={t.reader.columns.evidence} data-words><Marked parts={evidence} /></blockquote>
    {/each}
    <dl class="small">
      {#if card.aliases.length > 0}
        <div>
          <dt class="label muted">{t.reader.columns.aliases}</dt>
          {#each card.aliases as parts, i (i)}<dd data-words><Marked {parts} /></dd>{/each}
        </div>
      {/if}
      {#each facts as [fact, value] (fact)}
        <div class="label">
          <dt class="muted">{t.reader.columns[fact]}</dt>
          <dd>{value}</dd>
        </div>
      {/each}
    </dl>
    {@render children()}
    <div class="actions">
      {#if card.kind === 'claim' || card.kind === 'memory'}
        <button class="link" aria-expanded={traced} data-testid="trace" onclick={toggle}>
          {#if traced}<ChevronDown />{t.reader.hideTrace}{:else}<ChevronRight />{t.reader.trace}{/if}
        </button>
      {/if}
      {#if card.ids.length > 0}
        <button
          class="details small muted"
          aria-expanded={detailed}
          data-testid="details"
          onclick={() => (detailed = !detailed)}
        >
          {t.reader.details}
        </button>
      {/if}
    </div>
    {#if detailed}
      <dl class="ids small">
        {#each card.ids as [name, id], i (i)}
          <dt class="label muted">{name}</dt>
          <dd data-words>{id}</dd>
        {/each}
      </dl>
    {/if}
    {#if traced}<Trails {visit} {path} id={item.id} reveal={clicked} />{/if}
  </div>
</div>

<style>
  .place {
    padding: 5px var(--space-3);
  }

  .card {
    padding: 10px var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
  }

  .top {
    display: flex;
    gap: var(--space-1);
  }

  .rank {
    background: var(--accent-soft);
    color: var(--accent);
  }

  .time,
  .details {
    margin-inline-start: auto;
  }

  .statement {
    margin-block: var(--space-1);
    font-weight: 600;
    line-height: 1.65;
  }

  .statement:is(.memory, .probe),
  .statement :global(.muted) {
    font-weight: 400;
  }

  blockquote {
    margin: var(--space-1) 0;
    padding-inline-start: 10px;
    border-inline-start: 3px solid var(--border-strong);
    white-space: pre-wrap;
  }

  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 2px var(--space-4);
    margin: 6px 0 0;
  }

  dl.ids {
    display: grid;
    grid-template-columns: auto 1fr;
    font-family: var(--font-mono);
  }

  dl div {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }

  dt {
    flex: none;
  }

  dd {
    margin: 0;
    white-space: pre-wrap;
  }

  .actions {
    display: flex;
    margin: 2px 0 -4px -4px;
  }

  button {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 24px;
  }

  .link {
    font-size: var(--size-ui);
  }

  .details:hover {
    color: var(--accent);
  }
</style>
