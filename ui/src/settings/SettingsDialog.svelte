<!-- The settings. Each takes effect as it is changed. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';

  import { api } from '../api';
  import Dialog from '../controls/Dialog.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import ModelNote from '../recall/ModelNote.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { notices } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import CacheSettings from './CacheSettings.svelte';
  import RuleList from './RuleList.svelte';
  import SettingRow from './SettingRow.svelte';
  import WorkspaceSettings from './WorkspaceSettings.svelte';

  const counting = new Job('coverage');
  let coverage = $state.raw<Awaited<ReturnType<typeof api.coverage>>>();

  // A change to a list opens the workspace again.
  $effect(() => {
    if (workspace.current) untrack(() => void counting.run(api.coverage).then((all) => all && (coverage = all)));
  });
  onDestroy(() => counting.cancel());

  function copyDiagnostics() {
    api.copyDiagnostics().then(() => notices.say(t.common.copied), notices.fail);
  }
</script>

<Dialog title={t.settings.title} width={660} onclose={dialogs.close}>
  <SettingRow name={t.settings.language}>
    <Segmented
      label={t.settings.language}
      options={(['system', 'zh', 'en'] as const).map((value) => ({ value, label: t.settings.languages[value] }))}
      value={settings.current.language}
      onchange={(language) => settings.change({ kind: 'language', language })}
    />
  </SettingRow>
  <SettingRow name={t.settings.theme}>
    <Segmented
      label={t.settings.theme}
      options={(['system', 'light', 'dark'] as const).map((value) => ({ value, label: t.settings.themes[value] }))}
      value={settings.current.theme}
      onchange={(theme) => settings.change({ kind: 'theme', theme })}
    />
  </SettingRow>
  {#each ['private', 'excluded_folders', 'excluded_files'] as const as list (list)}
    <RuleList {list} covered={coverage?.[list]} />
  {/each}
  {#if workspace.current}<WorkspaceSettings root={workspace.current.root} />{/if}
  <SettingRow name={t.recall.setting}>{#snippet below()}<ModelNote whole />{/snippet}</SettingRow>
  <CacheSettings />
  <SettingRow name={t.settings.diagnostics} detail={t.settings.diagnosticsDetail}>
    <button class="button outline" data-testid="copy-diagnostics" onclick={copyDiagnostics}>
      {t.settings.copyDiagnostics}
    </button>
  </SettingRow>
</Dialog>
