<!-- What she remembers now: whose it is, the findings as counts, and under them the records or one kind of finding. -->
<script lang="ts">
  import { api } from '../api';
  import { memory, type MemoryView, recordsOf } from '../stores/memory.svelte';
  import { t } from '../text';
  import type { FindingKind } from '../types/FindingKind';
  import type { MemorySummary } from '../types/MemorySummary';
  import { Answered } from './answer.svelte';
  import Caveats from './Caveats.svelte';
  import ExportTable from './ExportTable.svelte';
  import Findings from './Findings.svelte';
  import NoExport from './NoExport.svelte';
  import Pill from './Pill.svelte';
  import Records from './Records.svelte';
  import { logName } from './words';

  let { summary, at }: { summary: MemorySummary; at: MemoryView & { view: 'records' | 'findings' } } = $props();

  const NAMED = 3;
  const similar = new Answered(
    'similar',
    () => null,
    (ticket) => api.memoryFindings('similar', ticket, 'similar', 0, 0),
  );
  const similarTotal = $derived(similar.last?.answer.total);
  const names = $derived(summary.current.map(([name]) => name).filter(Boolean));
  const logs = $derived(
    summary.current.filter(([, log], i, all) => all.findIndex(([, { path }]) => path === log.path) === i),
  );
  const paths = $derived(logs.map(([, { path }]) => path));
  const chosen = $derived(at.view === 'findings' ? at.kind : null);

  function toggle(kind: FindingKind) {
    memory.show(kind === chosen ? recordsOf('memory') : { view: 'findings', kind, position: 0 });
  }
</script>

<div class="heading">
  <div class="title">
    <h2>{t.memory.title(names.length > NAMED ? [] : names)}</h2>
    {#if logs.length > 0}
      <span class="from muted number" title={paths.join('\n')}>
        {t.memory.from(logs.map(([, log]) => logName(log)))}
      </span>
    {/if}
  </div>
  {#if at.view === 'findings'}
    <ExportTable
      of={{ findings: at.kind === 'similar' ? at.kind : null }}
      title={at.kind === 'similar' ? t.memory.findings.similar.name : t.memory.allFindings}
      about={paths}
      caveats={summary.caveats}
    />
  {:else if summary.records > 0}
    <ExportTable
      of={{ records: at.question }}
      title={t.memory.rowsOf(t.memory.kinds[at.question.kind as keyof typeof t.memory.kinds])}
      about={[...paths, ...[at.question.text, ...Object.values(at.question.chosen)].filter(Boolean)]}
      caveats={summary.caveats}
    />
  {/if}
</div>
<Caveats caveats={summary.caveats} />
{#if logs.length === 0}<NoExport title={summary.exports.length > 0 ? t.memory.noWholeExport : t.memory.noExport} />{/if}

{#if logs.length > 0 || summary.findings.length > 0}
  <div class="counts" role="group" aria-label={t.memory.allFindings} data-testid="finding-counts">
    {#each summary.findings as [kind, total] (kind)}
      {const { name, why } = $derived(t.memory.findings[kind])}
      <Pill
        label={name}
        {total}
        title={why}
        tone="warning"
        chosen={kind === chosen}
        testid="finding-{kind}"
        onclick={() => toggle(kind)}
      />
    {:else}
      <span class="well">{t.memory.nothingWrong}</span>
    {/each}
    {#if similarTotal !== 0 && (similar.last || similar.job.slow)}
      <Pill
        label={t.memory.findings.similar.name}
        total={similarTotal}
        title={t.memory.findings.similar.why}
        chosen={chosen === 'similar'}
        testid="finding-similar"
        onclick={() => toggle('similar')}
      />
    {/if}
  </div>
{/if}

{#if at.view === 'findings'}
  <Findings {summary} kind={at.kind} position={at.position} />
{:else if summary.records > 0}
  <Records {summary} question={at.question} offset={at.offset} />
{/if}

<style>
  .well {
    color: var(--success);
    line-height: 26px;
  }

  .heading,
  .counts {
    display: flex;
    align-items: center;
    gap: 6px var(--space-2);
  }

  .title {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: var(--space-2);
    min-width: 0;
  }

  .counts {
    flex-wrap: wrap;
  }

  /* Beside the reader in a small window, they would push all the rows out of sight. */
  @container pane (width < 420px) {
    .from {
      display: none;
    }

    .counts {
      flex-wrap: nowrap;
      padding: 1px;
      overflow: scroll hidden;
    }
  }
</style>
