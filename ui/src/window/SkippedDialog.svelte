<!-- The files that were not fully searched, each with its reason and what can be done about it. -->
<script lang="ts">
  import FolderOpen from 'icon:folder-open.svelte';
  import { VList } from 'virtua/svelte';

  import { api } from '../api';
  import Dialog from '../controls/Dialog.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { mayBeText } from '../files/actions';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { reveal } from '../stores/notices.svelte';
  import { search } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import type { Skipped } from '../types/Skipped';

  const ROW_HEIGHT = 50;
  const ROWS_SHOWN = 7;

  const job = new Job('skipped');
  let skipped = $state.raw<Skipped[]>([]);
  const undecoded = $derived(skipped.filter(({ reason }) => reason === 'encoding'));
  // Files that the user can mend come first.
  const rows = $derived(undecoded.concat(skipped.filter(({ reason }) => reason !== 'encoding')));

  $effect(() => {
    const id = search.answer?.id;
    if (id !== undefined) void job.run(() => api.skipped(id)).then((list) => list && (skipped = list));
  });

  function pickEncoding(path: string) {
    dialogs.open({ kind: 'encoding', path, paths: undecoded.map((file) => file.path) });
  }
</script>

<Dialog title={t.workspace.notSearched(search.answer?.summary.skipped_total ?? 0)} width={640} onclose={dialogs.close}>
  <p class="muted">{job.error ? errorText(job.error) : t.workspace.skippedIntro}</p>
  <VList data={rows} getKey={(file) => file.path} style="height: {Math.min(rows.length, ROWS_SHOWN) * ROW_HEIGHT}px">
    {#snippet children({ path, reason })}
      <div class="row" style:height="{ROW_HEIGHT}px" data-testid="skipped-file">
        <div class="words">
          <span class="truncate selectable" title={path}>{path}</span>
          <span class="truncate muted small">{t.common.skipReasons[reason]}</span>
        </div>
        {#if reason === 'encoding'}
          <button class="button outline" onclick={() => pickEncoding(path)}>{t.settings.pickEncoding}</button>
        {:else if reason === 'binary' && mayBeText(path)}
          <button class="button outline" onclick={() => dialogs.open({ kind: 'encoding', path, paths: [path] })}>
            {t.settings.pickEncoding}
          </button>
        {:else if reason === 'private'}
          <button class="button link" onclick={() => dialogs.open({ kind: 'settings' })}>{t.settings.title}</button>
        {/if}
        <IconButton icon={FolderOpen} label={t.common.reveal} onclick={() => reveal(path)} />
      </div>
    {/snippet}
  </VList>
</Dialog>

<style>
  p {
    margin-bottom: var(--space-3);
  }

  .row {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    border-top: 1px solid var(--border);
  }

  .words {
    display: grid;
    flex: 1;
  }
</style>
