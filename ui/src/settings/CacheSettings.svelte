<!-- What the app keeps of workspaces on this computer: their text, to open them quickly, and the list of recent ones. -->
<script lang="ts">
  import { api } from '../api';
  import Chip from '../controls/Chip.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { systemNameOf } from '../paths';
  import { notices } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { fileSize, t } from '../text';
  import { singleClicks } from '../window/clicks';
  import SettingRow from './SettingRow.svelte';

  const LOOK_AGAIN_MS = 2000;

  let bytes = $state(0);
  const words = $derived(t.settings.cache);
  const others = $derived(settings.current.recent.filter((root) => root !== workspace.current?.root));

  function measure(after: Promise<unknown>) {
    after.then(api.cacheSize).then((size) => (bytes = size), notices.fail);
  }

  // It grows in the background, and through other programs.
  $effect(() => {
    const look = () => void api.cacheSize().then((size) => (bytes = size), notices.fail);
    const timer = setInterval(look, LOOK_AGAIN_MS);
    look();
    return () => clearInterval(timer);
  });

  function turn(on: boolean) {
    measure(workspace.readWith({ kind: 'cache', on }).then(() => on || api.clearCache()));
  }
</script>

<SettingRow name={words.name} detail={words.detail}>
  {#if bytes > 0}
    <button class="button outline" data-testid="clear-cache" onclick={() => measure(api.clearCache())}>
      {words.clear(fileSize(bytes))}
    </button>
  {/if}
  <Segmented
    label={words.name}
    options={(['on', 'off'] as const).map((value) => ({ value, label: words[value] }))}
    value={settings.current.cache ? 'on' : 'off'}
    onchange={(value) => turn(value === 'on')}
  />
</SettingRow>

{#if others.length > 0}
  <SettingRow name={words.others} detail={words.othersDetail}>
    {#snippet below()}
      <div class="others" data-testid="other-workspaces" {@attach singleClicks}>
        {#each others as root (root)}
          <span title={root}>
            <Chip
              text={systemNameOf(root)}
              onremove={() => measure(settings.try({ kind: 'forget_recent', workspace: root }))}
            />
          </span>
        {/each}
      </div>
    {/snippet}
  </SettingRow>
{/if}

<style>
  .others {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }
</style>
