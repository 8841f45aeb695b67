<!-- The Memory tab while nothing is searched for: what she remembers now, what is wrong with it, and what changed. -->
<script lang="ts">
  import ArrowLeft from 'icon:arrow-left.svelte';

  import { api } from '../api';
  import IconButton from '../controls/IconButton.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import Overview from '../overview/Overview.svelte';
  import BackButton from '../search/BackButton.svelte';
  import { memory, type MemoryView, recordsOf } from '../stores/memory.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { Answered } from './answer.svelte';
  import Differences from './Differences.svelte';
  import Entity from './Entity.svelte';
  import Now from './Now.svelte';
  import Waiting from './Waiting.svelte';

  type Part = keyof typeof t.memory.parts;

  const STARTS: Record<Part, MemoryView> = {
    now: recordsOf('memory'),
    changes: { view: 'changes', question: {}, offset: 0 },
    probes: { view: 'probes' },
    files: { view: 'files' },
  };

  const loaded = new Answered('memory', () => null, api.memorySummary);
  const summary = $derived(loaded.last?.answer);
  const at = $derived(memory.at);
  const part: Part = $derived(at.view === 'changes' || at.view === 'probes' || at.view === 'files' ? at.view : 'now');
  const parts: Part[] = ['now', 'changes', 'probes', 'files'];
</script>

<div class="bar" data-testid="memory-parts">
  {#if memory.canGoBack}
    <IconButton icon={ArrowLeft} label={t.reader.back} data-testid="memory-back" onclick={() => memory.back()} />
  {:else if search.canGoBack}
    <BackButton />
  {:else}
    <IconButton icon={ArrowLeft} label={t.reader.back} disabled />
  {/if}
  <Segmented
    label={t.common.scopes.memory}
    options={parts.map((value) => ({ value, label: t.memory.parts[value] }))}
    value={part}
    onchange={(chosen) => memory.show(STARTS[chosen])}
  />
</div>

{#if at.view === 'files'}
  <Overview />
{:else}
  {#key at.view === 'entity' ? at.id : part}
    <div class="scrolls" data-scrolls data-testid="memory-page">
      <div class="page">
        <Waiting job={loaded.job} answered={summary !== undefined} />
        {#if summary && at.view === 'changes'}
          <Differences {summary} {at} />
        {:else if summary && at.view === 'probes'}
          {#await import('../probes/ProbeReport.svelte') then { default: ProbeReport }}
            <ProbeReport runs={summary.probe_runs} path={at.path} number={at.number} />
          {/await}
        {:else if at.view === 'entity'}
          <Entity id={at.id} />
        {:else if summary && (at.view === 'records' || at.view === 'findings')}
          <Now {summary} {at} />
        {/if}
      </div>
    </div>
  {/key}
{/if}

<style>
  .bar {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-1);
    height: var(--bar-height);
    padding-inline: 6px;
    overflow: auto hidden;
    border-bottom: 1px solid var(--border);
  }

  .scrolls {
    flex: 1;
    overflow: hidden auto;
  }

  .page {
    display: flex;
    flex-direction: column;
    gap: var(--space-3);
    max-width: 1100px;
    margin: 0 auto;
    padding: var(--space-3) var(--space-4) var(--space-5);
  }

  .page :global(h2) {
    font-size: var(--size-title);
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .page :global(.controls) {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px var(--space-2);
  }
</style>
