<!-- What changed between two exports: which two, how much in each way and chapter, and then each change. -->
<script lang="ts">
  import ArrowRight from 'icon:arrow-right.svelte';

  import { api } from '../api';
  import Menu from '../controls/Menu.svelte';
  import { nameOf } from '../paths';
  import { memory, type MemoryView } from '../stores/memory.svelte';
  import { t } from '../text';
  import type { DifferenceQuestion } from '../types/DifferenceQuestion';
  import type { MemorySummary } from '../types/MemorySummary';
  import { Answered } from './answer.svelte';
  import Caveats from './Caveats.svelte';
  import Difference from './Difference.svelte';
  import ExportTable from './ExportTable.svelte';
  import NoExport from './NoExport.svelte';
  import Pager from './Pager.svelte';
  import Pill from './Pill.svelte';
  import Waiting from './Waiting.svelte';
  import { logName, sourceName } from './words';

  let { summary, at }: { summary: MemorySummary; at: MemoryView & { view: 'changes' } } = $props();

  const SIZE = 100;
  const FATES = [
    ['added', 'success'],
    ['reworded', 'warning'],
    ['gone', 'danger'],
    ['unchanged', 'plain'],
  ] as const;

  const newest = $derived(
    summary.exports.findLast(({ whole, records }) => whole && records > 0) ?? summary.exports.at(-1),
  );
  const question = $derived({ old: null, new: newest?.path ?? '', fate: null, chapter: null, ...at.question });
  const loaded = new Answered(
    'differences',
    () => ({ question, offset: at.offset }),
    (ticket, { question, offset }) => api.memoryDifferences(ticket, question, offset),
  );
  const page = $derived(loaded.job.error ? null : loaded.last?.answer);
  const paths = $derived({ old: question.old ?? page?.logs[0].path, new: question.new });

  function change(part: Partial<DifferenceQuestion>) {
    memory.at = { view: 'changes', question: { ...at.question, ...part }, offset: 0 };
  }

  function nameAt(path: string | undefined): string {
    const log = summary.exports.find((log) => log.path === path);
    return log ? logName(log) : path ? nameOf(path) : t.memory.chooseExport;
  }

  function exportsFor(side: 'old' | 'new') {
    return summary.exports.toReversed().map((log) => ({
      label: logName(log),
      detail: `${t.memory.holds(log.records, log.whole)} · ${nameOf(log.path)}`,
      checked: log.path === paths[side],
      disabled: side === 'old' && log.path === paths.new,
      select: () => change({ ...(log.path === question.old && { old: null }), [side]: log.path, chapter: null }),
    }));
  }

  const chapters = $derived([
    { label: t.memory.any, checked: question.chapter === null, select: () => change({ chapter: null }) },
    ...(page?.chapters ?? []).map(([chapter, counts]) => ({
      label: sourceName(chapter, summary),
      detail: FATES.flatMap(([fate], i) => (counts[i] ? t.memory.counted(t.memory.fates[fate], counts[i]) : [])).join(
        ' ',
      ),
      checked: chapter === question.chapter,
      select: () => change({ chapter }),
    })),
  ]);
</script>

<div class="controls">
  <h2>{t.memory.parts.changes}</h2>
  {#if summary.exports.some(({ path }) => path !== question.new)}
    <div class="pair">
      <Menu label={t.memory.oldExport} text={nameAt(paths.old)} items={exportsFor('old')} testid="old-export" />
      <ArrowRight class="muted" />
      <Menu label={t.memory.newExport} text={nameAt(paths.new)} items={exportsFor('new')} testid="new-export" />
    </div>
  {/if}
  {#if page}
    <ExportTable
      of={{ differences: question }}
      title={t.memory.parts.changes}
      about={[
        page.logs.map(({ path }) => path).join(' → '),
        ...(question.fate ? [t.memory.fates[question.fate]] : []),
        ...(question.chapter === null ? [] : [sourceName(question.chapter, summary)]),
      ]}
      caveats={page.caveats}
    />
  {/if}
</div>

<Waiting job={loaded.job} answered={loaded.last?.question.question.new === question.new} />
{#if page}
  <Caveats caveats={page.caveats} />
  <div class="controls" data-testid="fates">
    {#each FATES as [fate, tone], i (fate)}
      <Pill
        label={t.memory.fates[fate]}
        total={page.counts[i]}
        {tone}
        chosen={fate === question.fate}
        testid="fate-{fate}"
        onclick={() => change({ fate: fate === question.fate ? null : fate })}
      />
    {/each}
    <Menu
      label={t.reader.columns.chapter}
      text={question.chapter === null ? t.reader.chapter : sourceName(question.chapter, summary)}
      on={question.chapter !== null}
      items={chapters}
      testid="facet-chapter"
    />
  </div>
  <div class="rows">
    {#each page.rows as row, i (i)}
      {#if row.chapter !== page.rows[i - 1]?.chapter}<h3>{sourceName(row.chapter, summary)}</h3>{/if}
      <Difference {row} />
    {:else}
      <p class="none muted">{question.fate ? t.memory.noneFit : t.memory.nothingChanged}</p>
    {/each}
  </div>
  <Pager
    offset={loaded.last?.question.offset ?? 0}
    size={SIZE}
    total={page.total}
    onchange={(offset) => (memory.at = { ...at, offset })}
  />
{:else if loaded.last && !loaded.job.error}
  <NoExport title={summary.exports.length === 0 ? t.memory.noExport : t.memory.noEarlierExport} />
{/if}

<style>
  .pair {
    display: flex;
    align-items: center;
  }

  .rows {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }

  h3 {
    font-size: inherit;
    font-weight: 600;
  }

  h3:not(:first-child) {
    margin-top: var(--space-2);
  }

  .none {
    padding: var(--space-5);
    text-align: center;
  }
</style>
