<!-- How much was searched, what was not, and how far the workspace has loaded. -->
<script lang="ts">
  import ChevronRight from 'icon:chevron-right.svelte';

  import ProgressBar from '../controls/ProgressBar.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { search } from '../stores/search.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';

  const lost = $derived(workspace.checking.error !== null);
  const summary = $derived(lost || search.error || search.missing ? undefined : search.answer?.summary);
  const progress = $derived(lost ? null : workspace.progress);
</script>

<footer class="small muted number" data-testid="status">
  {#if summary}
    <span>{t.workspace.searched(summary.files_searched)}</span>
    {#if summary.skipped_total > 0}
      <button data-testid="skipped" onclick={() => dialogs.open({ kind: 'skipped' })}>
        {t.workspace.notSearched(summary.skipped_total)}<ChevronRight />
      </button>
    {/if}
  {:else if progress?.done}
    <span>{t.workspace.holds(progress.files)}</span>
  {/if}

  <span class="end truncate">
    {#if progress && !progress.done}
      {progress.files > 0 ? t.workspace.loading(progress.loaded, progress.files) : t.workspace.lookingForFiles}
    {:else if search.confirming.slow}
      {t.workspace.confirming}
    {:else if workspace.current?.is_sample}
      {t.workspace.sampleIsInvented}
    {/if}
  </span>
  {#if progress && !progress.done}
    <span class="bar" data-testid="loading">
      <ProgressBar
        label={t.common.working}
        fraction={progress.files > 0 ? progress.loaded / progress.files : undefined}
      />
    </span>
  {/if}
</footer>

<style>
  footer {
    display: flex;
    flex: none;
    align-items: center;
    gap: var(--space-2);
    height: 26px;
    padding: 0 var(--space-3);
    border-top: 1px solid var(--border);
    background: var(--surface-side);
    white-space: nowrap;
  }

  button {
    display: flex;
    align-items: center;
    height: 100%;
    padding: 0 2px 0 6px;
    color: var(--warning);
  }

  button:hover {
    background: var(--hover);
  }

  button :global(svg) {
    height: 12px;
  }

  .end {
    margin-inline-start: auto;
  }

  .bar {
    flex: none;
    width: 96px;
  }
</style>
