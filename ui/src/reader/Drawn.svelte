<!-- The memories and claims that were drawn from the open chapter or conversation. -->
<script lang="ts">
  import X from 'icon:x.svelte';
  import { untrack } from 'svelte';

  import { api } from '../api';
  import Banner from '../controls/Banner.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { Job } from '../stores/job.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import type { Drawn } from '../types/Drawn';
  import Listed from './Listed.svelte';

  let { sourceId, onclose }: { sourceId: string; onclose: () => void } = $props();

  const job = new Job('drawn');
  const id = $derived(sourceId);
  let drawn = $state.raw<Drawn>();

  $effect(() => {
    void [id, workspace.changes];
    untrack(() => void job.run((ticket) => api.drawnFrom(ticket, id)).then((found) => (drawn = found ?? drawn)));
  });

  $effect(() => () => job.cancel());
</script>

<section aria-label={t.reader.drawn} data-testid="drawn">
  <div class="top">
    <h3 class="truncate">{t.reader.drawn}</h3>
    <IconButton icon={X} label={t.common.close} onclick={onclose} />
  </div>
  {#if job.error}<Banner tone="danger" text={errorText(job.error)} />{/if}
  <div class="list">
    {#if drawn}
      {#each [...drawn.claims, ...drawn.memories] as { path, item }, i (i)}
        <Listed {item} place={{ path, traced: true }} testid="drawn-record" />
      {:else}
        <p class="muted">{t.reader.nothingDrawn}</p>
      {/each}
      {#if drawn.not_listed > 0}<p class="muted">{t.reader.notListed(drawn.not_listed)}</p>{/if}
    {:else if job.slow}
      <ProgressBar label={t.common.working} />
    {/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 42%;
    border-top: 1px solid var(--border-strong);
    background: var(--surface-side);
  }

  .top {
    display: flex;
    align-items: center;
    padding: var(--space-1) 6px 0 14px;
  }

  h3 {
    flex: 1;
    font-size: var(--size-ui);
    font-weight: 600;
  }

  .list {
    padding: 0 6px var(--space-2);
    overflow: auto;
  }

  p {
    padding: var(--space-1) var(--space-2);
  }
</style>
