<!-- Stands in for the panes while the workspace is gone or too large, and notices when it is back. -->
<script lang="ts">
  import FolderX from 'icon:folder-x.svelte';

  import Message from '../controls/Message.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import type { CoreError } from '../types/CoreError';

  let { error }: { error: CoreError } = $props();

  const LOOK_AGAIN_MS = 2000;
  const gone = $derived(error.code === 'workspace_unavailable');
  const lostMemoryBench = $derived(
    error.code === 'workspace_unavailable' && error.path === workspace.own?.memory_bench,
  );

  $effect(() => {
    if (!gone) return;
    const timer = setInterval(() => {
      const elsewhere = workspace.wanted !== workspace.current?.root && workspace.opening.error;
      if (!workspace.opening.busy && !elsewhere) void workspace.reopen();
    }, LOOK_AGAIN_MS);
    return () => clearInterval(timer);
  });
</script>

<Message
  icon={FolderX}
  title={lostMemoryBench ? t.workspace.memoryBenchGone : gone ? t.workspace.gone : t.workspace.unusable}
  detail={gone ? `${errorText(error)}\n${t.workspace.willReturn}` : errorText(error)}
  testid="workspace-lost"
>
  <button class="button primary" onclick={() => workspace.choose()}>{t.workspace.chooseAnother}</button>
  {#if !gone || lostMemoryBench}
    <button class="button outline" onclick={() => dialogs.open({ kind: 'settings' })}>{t.settings.title}</button>
    <button class="button outline" onclick={() => workspace.reopen()}>{t.common.retry}</button>
  {/if}
</Message>
