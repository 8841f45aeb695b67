<!-- The settings that belong to the open workspace: where memory_bench is, and the encodings chosen for its files. -->
<script lang="ts">
  import { api } from '../api';
  import Chip from '../controls/Chip.svelte';
  import { nameOf } from '../paths';
  import { notices } from '../stores/notices.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import { singleClicks } from '../window/clicks';
  import SettingRow from './SettingRow.svelte';

  let { root }: { root: string } = $props();

  const ENCODINGS_SHOWN = 30;
  const memoryBench = $derived(workspace.own?.memory_bench ?? null);
  const encodings = $derived(Object.entries(workspace.own?.encodings ?? {}));

  function setMemoryBench(folder: string | null) {
    workspace.readWith({ kind: 'memory_bench', workspace: root, folder }).catch(notices.fail);
  }

  function chooseMemoryBench() {
    api.chooseFolder(t.settings.memoryBench).then((folder) => folder !== null && setMemoryBench(folder), notices.fail);
  }

  function forget(paths: string[]) {
    workspace.readWith({ kind: 'encoding', workspace: root, paths, encoding: null }).catch(notices.fail);
  }
</script>

<SettingRow name={t.settings.memoryBench} detail={memoryBench ?? t.settings.memoryBenchInside}>
  {#if memoryBench !== null}
    <button class="button outline" onclick={() => setMemoryBench(null)}>{t.settings.reset}</button>
  {/if}
  <button class="button outline" onclick={chooseMemoryBench}>{t.settings.change}</button>
</SettingRow>

{#if encodings.length > 0}
  <SettingRow name={t.settings.encodings} detail={t.settings.encodingsDetail(encodings.length)}>
    <button
      class="button outline"
      data-testid="reset-encodings"
      onclick={() => forget(encodings.map(([path]) => path))}
    >
      {t.settings.reset}
    </button>
    {#snippet below()}
      <div class="chosen" {@attach singleClicks}>
        {#each encodings.slice(0, ENCODINGS_SHOWN) as [path, encoding] (path)}
          <Chip prefix={encoding} text={nameOf(path)} onremove={() => forget([path])} />
        {/each}
        {#if encodings.length > ENCODINGS_SHOWN}
          <span class="muted small">{t.search.moreNames(encodings.length - ENCODINGS_SHOWN)}</span>
        {/if}
      </div>
    {/snippet}
  </SettingRow>
{/if}

<style>
  .chosen {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
  }
</style>
