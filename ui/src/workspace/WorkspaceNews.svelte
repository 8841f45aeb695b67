<!-- Says when a folder is slow to open, would not open, or has stopped answering. -->
<script lang="ts">
  import Banner from '../controls/Banner.svelte';
  import { files } from '../stores/files.svelte';
  import { search } from '../stores/search.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';

  const { opening, checking } = workspace;

  // The settings can move memory_bench only in an open workspace, and a missing one stops it from opening.
  const lostMemoryBench = $derived(
    opening.error?.code === 'workspace_unavailable' &&
      opening.error.path === settings.current.workspaces[workspace.wanted]?.memory_bench,
  );

  async function openWithoutIt() {
    await settings.try({ kind: 'memory_bench', workspace: workspace.wanted, folder: null });
    await workspace.open(workspace.wanted);
  }
</script>

{#if opening.slow}
  <Banner
    tone={opening.stalled ? 'warning' : 'info'}
    text={opening.stalled ? t.workspace.stalled(workspace.wanted) : t.workspace.opening(workspace.wanted)}
  >
    <button class="link" onclick={() => opening.cancel()}>{t.common.cancel}</button>
  </Banner>
{:else if opening.error && !(checking.error && workspace.wanted === workspace.current?.root)}
  <Banner tone="danger" text={errorText(opening.error)} testid="open-failed">
    <button class="link" onclick={() => workspace.open(workspace.wanted)}>{t.common.retry}</button>
    {#if lostMemoryBench}<button class="link" onclick={openWithoutIt}>{t.workspace.withoutMemoryBench}</button>{/if}
    <button class="link" onclick={() => opening.cancel()}>{t.common.close}</button>
  </Banner>
{:else if workspace.current && (checking.stalled || files.job.stalled || search.job.stalled)}
  <Banner tone="warning" text={t.workspace.stalled(workspace.current.root)} testid="stalled">
    <button class="link" onclick={() => workspace.choose()}>{t.workspace.chooseAnother}</button>
  </Banner>
{/if}
