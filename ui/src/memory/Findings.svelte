<!-- The findings of one kind: a sentence that says what is wrong, and the items of each side by side. -->
<script lang="ts">
  import { api } from '../api';
  import { momentOf } from '../reader/words';
  import { memory, recordsOf } from '../stores/memory.svelte';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { FindingKind } from '../types/FindingKind';
  import type { Listed } from '../types/Listed';
  import type { MemorySummary } from '../types/MemorySummary';
  import type { ShownFinding } from '../types/ShownFinding';
  import { Answered } from './answer.svelte';
  import Pager from './Pager.svelte';
  import Side from './Side.svelte';
  import Waiting from './Waiting.svelte';
  import { sourceName } from './words';

  let { summary, kind, position }: { summary: MemorySummary; kind: FindingKind; position: number } = $props();

  const SIZE = 50;
  const loaded = new Answered(
    'findings',
    () => ({ kind, offset: position - (position % SIZE) }),
    (ticket, { kind, offset }) => api.memoryFindings('findings', ticket, kind, offset, SIZE),
  );

  function caption({ item }: Listed): string {
    if (item.body.is !== 'card') return '';
    const { rank, chapter } = item.body;
    const when = momentOf(item, chapter);
    const facts = [rank !== null && t.reader.rank(rank), chapter && sourceName(chapter, summary), when];
    return facts.filter(Boolean).join(' · ');
  }

  function partsOf({ rewording, quoted }: ShownFinding, side: number) {
    if (rewording) return side === 0 ? rewording.old : rewording.new;
    return side === 0 && quoted ? [{ text: quoted, term: null }] : undefined;
  }
</script>

<Waiting job={loaded.job} answered={loaded.last?.question.kind === kind} />
{#if loaded.last?.question.kind === kind}
  {const { question, answer } = $derived(loaded.last)}
  <p class="why">
    {answer.total > 0 ? t.memory.findings[kind].why : t.memory.noneLeft}
    <button class="link" onclick={() => memory.show(recordsOf('memory'))}>{t.memory.backToRecords}</button>
  </p>
  {#each answer.findings as finding, n (question.offset + n)}
    {const isSought = $derived(n > 0 && question.offset + n === position)}
    <div
      class={['finding', { sought: isSought }]}
      data-testid="finding"
      {@attach (node) => void (isSought && node.scrollIntoView({ block: 'center' }))}
    >
      {#each finding.items as listed, i (i)}
        {#if kind === 'evidence_changed'}
          <Side
            {listed}
            caption={i === 0 ? t.memory.quotes : t.memory.saysNow}
            parts={partsOf(finding, i)}
            marks={i === 0 ? 'lost' : 'gained'}
          />
        {:else}
          <Side {listed} caption={caption(listed)} parts={partsOf(finding, i)} />
        {/if}
      {/each}
      {#if kind === 'unremembered'}
        <button class="absent link" title={finding.path} onclick={() => reader.show({ path: finding.path })}>
          {sourceName(finding.source, summary)}
        </button>
      {:else if kind === 'empty_probe' && finding.items[0]}
        {const { path, item } = $derived(finding.items[0])}
        <button
          class="absent link"
          data-testid="probe-why"
          onclick={() => memory.show({ view: 'probes', path, number: item.number })}
        >
          {t.probes.whyAndBefore}
        </button>
      {:else if kind === 'source_missing'}
        <p class="absent muted">{t.reader.sourceMissing(finding.source)}</p>
      {:else if kind === 'evidence_missing'}
        <p class="absent muted">{t.memory.notRemembered}</p>
      {:else if finding.not_listed > 0}
        <p class="absent muted">{t.reader.notListed(finding.not_listed)}</p>
      {/if}
    </div>
  {/each}
  <Pager
    offset={question.offset}
    size={SIZE}
    total={answer.total}
    onchange={(position) => (memory.at = { view: 'findings', kind, position })}
  />
{/if}

<style>
  .why {
    font-size: var(--size-text);
  }

  .why button {
    margin-inline-start: var(--space-1);
    font-size: var(--size-ui);
  }

  .finding {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(220px, 100%), 1fr));
    gap: 6px;
    padding-inline-start: var(--space-2);
    border-inline-start: 3px solid var(--border-strong);
  }

  .sought {
    border-color: var(--accent);
  }

  .absent {
    display: flex;
    align-items: center;
    padding: 6px 10px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
</style>
