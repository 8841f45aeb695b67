<!-- Why a file is not shown. -->
<script lang="ts">
  import FileX from 'icon:file-x.svelte';
  import Lock from 'icon:lock.svelte';

  import Message from '../controls/Message.svelte';
  import { mayBeText } from '../files/actions';
  import { openActions } from '../files/documents';
  import { dialogs } from '../stores/dialogs.svelte';
  import { errorText, t } from '../text';
  import type { CoreError } from '../types/CoreError';

  let { error }: { error: CoreError } = $props();
</script>

{#if error.code === 'not_found'}
  <Message icon={FileX} title={t.reader.gone} detail={t.reader.goneDetail} testid="unreadable" />
{:else if error.code === 'skipped'}
  {const { path, reason } = $derived(error)}
  <Message
    icon={reason === 'private' ? Lock : FileX}
    title={t.reader.cannotShow}
    detail={t.common.skipReasons[reason]}
    testid="unreadable"
  >
    {#if reason === 'binary' && mayBeText(path)}
      <button class="button outline" onclick={() => dialogs.open({ kind: 'encoding', path, paths: [path] })}>
        {t.reader.chooseEncoding}
      </button>
    {/if}
    {#each openActions(path) as { label, select } (label)}
      <button class="button outline" onclick={select}>{label}</button>
    {/each}
  </Message>
{:else}
  <Message icon={FileX} title={t.reader.cannotShow} detail={errorText(error)} testid="unreadable" />
{/if}
