<!-- What each question of a run recalled, beside what it recalled in another run. -->
<script lang="ts">
  import { api } from '../api';
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { Answered } from '../memory/answer.svelte';
  import Caveats from '../memory/Caveats.svelte';
  import Pager from '../memory/Pager.svelte';
  import Pill from '../memory/Pill.svelte';
  import Waiting from '../memory/Waiting.svelte';
  import { logName } from '../memory/words';
  import { nameOf } from '../paths';
  import { memory } from '../stores/memory.svelte';
  import { t } from '../text';
  import type { Log } from '../types/Log';
  import type { ProbeFilter } from '../types/ProbeFilter';
  import type { ProbeRequest } from '../types/ProbeRequest';
  import ExportReport from './ExportReport.svelte';
  import Question from './Question.svelte';

  let { runs, path, number }: { runs: Log[]; path: string; number: number | null } = $props();

  let against = $state<string | null>(null);
  let only = $state<ProbeFilter>('all');
  let row = $state<number | null>(null);
  /** The number of the probe whose "Why?" is open. */
  let asking = $derived(number);

  const request: ProbeRequest = $derived({ path, against, only, row: row ?? 0, number: row === null ? number : null });
  const loaded = new Answered('probes', () => request, api.probeReport);
  const report = $derived(loaded.last?.answer);
  const others = $derived(runs.filter((run) => run.path !== path));

  function choices(logs: Log[], chosen: string | undefined, choose: (path: string) => void): MenuItem[] {
    return logs.toReversed().map((log) => ({
      label: logName(log),
      detail: `${t.probes.questions(log.records)} · ${nameOf(log.path)}`,
      checked: log.path === chosen,
      select: () => choose(log.path),
    }));
  }
</script>

{#snippet pill(filter: ProbeFilter, total: number, tone: 'warning' | 'plain')}
  <Pill
    label={t.probes.filters[filter]}
    {total}
    {tone}
    chosen={only === filter}
    testid="probes-{filter}"
    onclick={() => ([only, row] = [filter, 0])}
  />
{/snippet}

<div class="report" data-testid="probe-report" aria-busy={loaded.job.busy}>
  <Waiting job={loaded.job} answered={report !== undefined} />
  {#if report}
    {const { run, previous } = $derived(report)}
    <div class="controls">
      <h2>
        <Menu
          label={t.probes.run}
          text={t.probes.runOf(logName(run))}
          items={choices(runs, path, (path) => memory.show({ view: 'probes', path }))}
          testid="probe-run"
        />
      </h2>
      {#if others.length > 0}
        <Menu
          label={t.probes.against}
          text={previous ? t.probes.beside(logName(previous)) : t.probes.noPrevious}
          items={choices(others, previous?.path, (path) => ([against, row] = [path, 0]))}
          testid="probe-against"
        />
      {:else}
        <span class="muted">{t.probes.noPrevious}</span>
      {/if}
      <ExportReport {request} {report} />
    </div>
    <div class="controls">
      {@render pill('all', report.asked, 'plain')}
      {@render pill('empty', report.empty, 'warning')}
      {#if previous}{@render pill('changed', report.changed, 'plain')}{/if}
      <span class="small muted">{t.probes.noVerdict}</span>
    </div>
    <Caveats caveats={report.caveats} />
    {#each report.rows as each (each.now?.question.id ?? `before ${String(each.before?.question.id)}`)}
      {const own = $derived(each.now?.question.number)}
      <Question
        row={each}
        {run}
        {previous}
        isSought={own === number && row === null}
        isAsking={own === asking}
        onask={() => (asking = own === asking ? null : (own ?? null))}
      />
    {:else}
      <p class="muted">{only === 'all' ? t.probes.noQuestions : t.probes.noRows}</p>
    {/each}
    <Pager offset={report.start} size={report.size} total={report.total} onchange={(offset) => (row = offset)} />
  {/if}
</div>

<style>
  .report {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    container: report / inline-size;
  }

  h2 {
    display: flex;
    margin-inline-start: calc(-1 * var(--space-2));
  }

  .controls > :global(button),
  h2 > :global(button) {
    max-width: 100%;
  }
</style>
