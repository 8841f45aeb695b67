<!-- Where a claim or a memory came from: the memory, its chapter, and the lines that come closest. -->
<script lang="ts">
  import { untrack } from 'svelte';

  import { api } from '../api';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { nameOf } from '../paths';
  import { Job } from '../stores/job.svelte';
  import { reader, type Visit } from '../stores/reader.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import type { PassageId } from '../types/PassageId';
  import { anchorOf } from './anchor';
  import Listed from './Listed.svelte';

  /** With `reveal`, the trails are brought into view when they arrive. */
  let { visit, path, id, reveal }: { visit: Visit; path: string; id: PassageId; reveal: boolean } = $props();

  const name = `trace ${untrack(() => id)}`;
  const job = new Job(name);
  const traced = $derived(visit.traced);
  const trails = $derived(traced.get(id));

  $effect(() => {
    void [workspace.changes, traced];
    untrack(() => void find());
  });

  $effect(() => () => job.cancel());

  async function find() {
    const found = await job.run((ticket) => api.trace(name, ticket, path, id));
    if (found && traced.has(id)) traced.set(id, found);
  }

  function show(node: HTMLElement) {
    if (reveal) node.scrollIntoView({ block: 'nearest' });
  }
</script>

{#if job.error}
  <p class="missing" role="alert">{errorText(job.error)}</p>
{:else if trails}
  <div class="trails" data-testid="trails" {@attach show}>
    {#each trails as { words, memory_id, memory, source_id, source }, i (i)}
      <ol>
        {#if memory_id !== null}
          <li>
            {#if memory}
              <Listed item={memory.item} place={{ path: memory.path }} testid="trail-memory" />
            {:else}
              <p class="missing" title={memory_id} data-testid="dangling">{t.reader.memoryMissing}</p>
            {/if}
          </li>
        {/if}
        <li>
          {#if source}
            {const best = $derived(source.guesses[0])}
            <p>
              <span class="badge">{t.reader.source}</span>
              <button
                class="link"
                title={source.path}
                data-testid="trail-source"
                onclick={() =>
                  reader.open({ path: source.path, guess: words, ...(best && { at: anchorOf(best.item) }) })}
              >
                {source.title ?? nameOf(source.path)}
              </button>
            </p>
            <p class="small muted">{best ? t.reader.bestGuess : t.reader.noGuess}</p>
            {#each source.guesses as guess, n (n)}<Listed
                item={guess.item}
                place={{ path: guess.path, guess: words }}
                testid="trail-guess"
              />{/each}
          {:else}
            <p class="missing" data-testid="dangling">{t.reader.sourceMissing(source_id)}</p>
          {/if}
        </li>
      </ol>
    {:else}
      <p class="muted">{t.reader.noEvidence}</p>
    {/each}
  </div>
{:else if job.slow}
  <ProgressBar label={t.common.working} />
{/if}

<style>
  .trails {
    font-size: var(--size-ui);
    scroll-margin: var(--space-4);
  }

  ol {
    margin: var(--space-2) 0 0;
    padding: var(--space-2) 0 0 var(--space-1);
    border-top: 1px solid var(--border);
    list-style: none;
  }

  li {
    position: relative;
    padding-inline-start: var(--space-2);
  }

  li::before {
    position: absolute;
    top: 11px;
    left: -3px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--accent);
    content: '';
  }

  li:not(:last-child)::after {
    position: absolute;
    inset: 18px auto -11px 0;
    border-inline-start: 1px solid var(--border-strong);
    content: '';
  }

  p {
    padding: 3px var(--space-2);
  }

  .link {
    font-size: var(--size-text);
    font-weight: 600;
    line-height: 23px;
  }

  .missing {
    color: var(--warning);
    line-height: 23px;
  }
</style>
