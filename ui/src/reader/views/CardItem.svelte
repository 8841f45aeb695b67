<!-- A claim, an entity, a memory or another record, as a card. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';

  import Marked from '../../controls/Marked.svelte';
  import type { Visit } from '../../stores/reader.svelte';
  import { t } from '../../text';
  import type { Card } from '../../types/Card';
  import type { Field } from '../../types/Field';
  import Others from '../Others.svelte';
  import Statement from '../Statement.svelte';
  import Trails from '../Trails.svelte';
  import { moment, plain, worded } from '../words';

  let { card, line, others, visit }: { card: Card; line: number; others: Field[]; visit: Visit } = $props();

  const traced = $derived(visit.traced.has(line));
  let clicked = $state(false);

  function toggle() {
    clicked = true;
    if (!visit.traced.delete(line)) visit.traced.set(line, null);
  }
</script>

<div class="place">
  <div class="card framed" data-testid="card" data-kind={card.kind}>
    <div class="top small muted">
      <span class="badge">{t.reader.kinds[card.kind]}</span>
      {#if card.time}<span class="number">{moment(card.time)}</span>{/if}
    </div>
    <p class={['statement', card.kind]}><Statement {card} /></p>
    {#each card.evidence as evidence, i (i)}
      <blockquote title={t.reader.evidence}><Marked parts={evidence} /></blockquote>
    {/each}
    <dl class="small">
      {#each card.facts as { name, value }, i (i)}
        <div>
          <dt class="muted"><Marked parts={worded(name, t.reader.facts)} /></dt>
          <dd><Marked parts={plain(name) === 'status' ? worded(value, t.reader.statuses) : value} /></dd>
        </div>
      {/each}
    </dl>
    <Others fields={others} />
    {#if card.kind === 'claim' || card.kind === 'memory'}
      <button class="link" aria-expanded={traced} data-testid="trace" onclick={toggle}>
        {#if traced}<ChevronDown />{t.reader.hideTrace}{:else}<ChevronRight />{t.reader.trace}{/if}
      </button>
      {#if traced}<Trails {visit} {line} reveal={clicked} />{/if}
    {/if}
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
    justify-content: space-between;
  }

  .statement {
    margin-block: var(--space-1);
    font-weight: 600;
    line-height: 1.65;
  }

  .statement:is(.memory, .other, .probe),
  .statement :global(.muted) {
    font-weight: 400;
  }

  .other {
    white-space: pre-line;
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

  dl div {
    display: flex;
    gap: 6px;
  }

  dt {
    flex: none;
  }

  dd {
    margin: 0;
    white-space: pre-wrap;
  }

  button {
    display: flex;
    align-items: center;
    gap: 2px;
    min-height: 24px;
    margin: var(--space-1) 0 -2px -4px;
    font-size: var(--size-ui);
  }
</style>
