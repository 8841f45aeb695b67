<!-- How far a long export has come, and the way to stop it. -->
<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { t } from '../text';
  import { saving } from './saving.svelte';

  const percent = $derived(saving.percent ?? 0);
</script>

<Dialog title={t.exports.exporting} width={380} onclose={() => saving.cancel()}>
  <p class="muted number" data-testid="export-progress">{t.exports.progress(percent)}</p>
  <ProgressBar label={t.exports.exporting} fraction={percent < 100 ? percent / 100 : undefined} />
  {#snippet footer()}
    <button class="button outline" data-testid="cancel-export" onclick={() => saving.cancel()}>
      {t.common.cancel}
    </button>
  {/snippet}
</Dialog>

<style>
  p {
    margin-bottom: var(--space-2);
  }
</style>
