<!-- What there is to say of the model: the offer of one, its download, its reading, or what went wrong. -->
<script lang="ts">
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { errorText, fileSize, t } from '../text';
  import { model } from './model.svelte';

  /** In the settings, it also speaks when all is well, and can be turned off. */
  let { whole = false }: { whole?: boolean } = $props();

  let asksWhere = $state(false);
  const status = $derived(model.status);
  const isWorthSaying = $derived.by(() => {
    if (!status) return false;
    const { unread, is_full } = status.progress;
    return whole || status.folder === null || unread > 0 || is_full || model.error !== null || model.downloading.busy;
  });
</script>

{#snippet action(testid: string, label: string, act: () => unknown)}
  <!-- A click puts other buttons in this one's place, and the second of a double click must not pick a site. -->
  <button class="link" data-testid={testid} onclick={(event) => event.detail < 2 && act()}>{label}</button>
{/snippet}

{#if status && isWorthSaying}
  {const { folder, bytes, downloaded, progress } = $derived(status)}
  <div class={['note small', { whole }]} data-testid="model-note">
    {#if model.downloading.busy}
      {const text = $derived(
        downloaded < bytes ? t.recall.downloading(fileSize(downloaded), fileSize(bytes)) : t.recall.checking,
      )}
      <p class="number">{text}</p>
      {@render action('model-cancel', t.common.cancel, () => model.downloading.cancel())}
      <ProgressBar label={text} fraction={downloaded / bytes} />
    {:else if folder === null || progress.error}
      {#if model.error}<p class="error selectable" role="alert" data-testid="model-error">
          {errorText(model.error)}
        </p>{/if}
      {#if downloaded === bytes && !model.error}
        <p>{t.recall.isOff}</p>
        {@render action('model-on', t.recall.turnOn, () => model.download('hugging_face'))}
      {:else if asksWhere || model.downloading.error}
        <p>{t.recall.fromWhere}</p>
        {@render action('model-mirror', t.recall.fromMirror, () => model.download('mirror'))}
        {@render action('model-hub', t.recall.fromHub, () => model.download('hugging_face'))}
      {:else}
        <p>{t.recall.offer(fileSize(bytes))}</p>
        {@render action('model-get', downloaded > 0 ? t.recall.resume : t.recall.download, () => (asksWhere = true))}
      {/if}
      {@render action('model-folder', t.recall.useFolder, () => model.chooseFolder())}
      {#if folder !== null}
        {@render action('model-off', t.recall.turnOff, model.turnOff)}
      {:else if whole && downloaded > 0}
        {@render action('model-delete', t.recall.deleteDownload(fileSize(downloaded)), model.deleteDownload)}
      {/if}
    {:else}
      {const read = $derived(progress.texts ? 1 - progress.unread / progress.texts : 1)}
      {#if whole}<p class="selectable folder">{t.recall.inUse(folder)}</p>{/if}
      {#if model.error}<p class="error selectable" role="alert" data-testid="model-error">
          {errorText(model.error)}
        </p>{/if}
      {#if progress.unread > 0}
        {const text = $derived((progress.paused ? t.recall.pausedAt : t.recall.reading)(Math.floor(100 * read)))}
        <p class="number" data-testid="model-progress">{text}</p>
        {@render action('model-pause', progress.paused ? t.recall.goOn : t.recall.pause, () =>
          model.pause(!progress.paused),
        )}
      {:else if progress.is_full}
        <p>{t.recall.isFull}</p>
      {/if}
      {#if whole}
        {@render action('model-folder', t.recall.useOtherFolder, () => model.chooseFolder())}
        {@render action('model-off', t.recall.turnOff, model.turnOff)}
      {/if}
      {#if progress.unread > 0}<ProgressBar label={t.recall.setting} fraction={read} />{/if}
    {/if}
  </div>
{/if}

<style>
  .note {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1) var(--space-3);
    color: var(--text-muted);
    overflow-wrap: anywhere;
  }

  .note:not(.whole) {
    padding: 6px var(--space-3);
    background: var(--surface-side);
  }

  .error,
  .folder {
    flex-basis: 100%;
  }

  .error {
    color: var(--danger);
  }
</style>
