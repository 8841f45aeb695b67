<!-- The memories, claims or entities, each once, with the ways to narrow them. -->
<script lang="ts">
  import { api } from '../api';
  import { typed } from '../controls/ime';
  import Menu from '../controls/Menu.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { memory, recordsOf } from '../stores/memory.svelte';
  import { count, t } from '../text';
  import type { Facet } from '../types/Facet';
  import type { FacetValue } from '../types/FacetValue';
  import type { MemorySummary } from '../types/MemorySummary';
  import type { RecordQuestion } from '../types/RecordQuestion';
  import { Answered } from './answer.svelte';
  import Pager from './Pager.svelte';
  import RecordTable from './RecordTable.svelte';
  import Waiting from './Waiting.svelte';
  import { facetName, valueName } from './words';

  let { summary, question, offset }: { summary: MemorySummary; question: RecordQuestion; offset: number } = $props();

  const KINDS = ['memory', 'claim', 'entity'] as const;
  const SIZE = 100;
  const loaded = new Answered(
    'records',
    () => ({ question, offset }),
    (ticket, { question, offset }) => api.memoryRecords(ticket, question, offset),
  );
  const page = $derived(loaded.last?.answer);
  const isNarrowed = $derived(question.text !== '' || Object.keys(question.chosen).length > 0);

  function change(part: Partial<RecordQuestion>) {
    memory.at = { view: 'records', question: { ...question, ...part }, offset: 0 };
  }

  function choices(facet: Facet, values: FacetValue[]) {
    const { [facet]: current, ...others } = question.chosen;
    const choice = (one: FacetValue) => ({
      label: t.memory.counted(valueName(facet, one, summary), one.count),
      checked: one.value === current,
      select: () => change({ chosen: { ...others, [facet]: one.value } }),
    });
    const any = { label: t.memory.any, checked: current === undefined, select: () => change({ chosen: others }) };
    return [any, ...values.map(choice)];
  }
</script>

<div class="controls">
  <div data-testid="record-kinds">
    <Segmented
      label={t.memory.show}
      options={KINDS.map((value, i) => ({
        value,
        label: `${t.memory.kinds[value]} ${page ? count(page.counts[i] ?? 0) : ''}`,
      }))}
      value={question.kind}
      onchange={(kind) => (memory.at = recordsOf(kind, { text: question.text }))}
    />
  </div>
  <input
    class="field"
    type="text"
    placeholder={t.memory.narrow}
    aria-label={t.memory.narrow}
    spellcheck="false"
    value={question.text}
    data-testid="narrow"
    {@attach typed((text) => change({ text }))}
  />
  <div class="facets">
    {#each page?.facets ?? [] as [facet, values] (facet)}
      {const value = $derived(question.chosen[facet])}
      {#if values.length > 1 || value !== undefined}
        {const name = $derived(values.find((one) => one.value === value)?.name ?? value ?? '')}
        <Menu
          label={facetName(facet)}
          text={value === undefined ? facetName(facet) : valueName(facet, { value, name }, summary)}
          on={value !== undefined}
          items={choices(facet, values)}
          testid="facet-{facet}"
        />
      {/if}
    {/each}
  </div>
</div>

<Waiting job={loaded.job} answered={page !== undefined} />
{#if loaded.last}
  {const { question: asked, answer } = $derived(loaded.last)}
  {#if answer.total > 0}
    <RecordTable {summary} question={asked.question} rows={answer.rows} onsort={change} />
  {:else}
    <p class="none muted" data-testid="no-records">
      {isNarrowed ? t.memory.noneFit : t.memory.noRecords}
      {#if isNarrowed}
        <button class="link" onclick={() => change({ text: '', chosen: {} })}>{t.memory.showEverything}</button>
      {/if}
    </p>
  {/if}
  <Pager
    offset={asked.offset}
    size={SIZE}
    total={answer.total}
    onchange={(offset) => (memory.at = { view: 'records', question, offset })}
  />
{/if}

<style>
  input {
    flex: 1 1 110px;
    max-width: 220px;
  }

  .facets {
    display: flex;
    flex-wrap: wrap;
  }

  .none {
    padding: var(--space-5);
    text-align: center;
  }
</style>
