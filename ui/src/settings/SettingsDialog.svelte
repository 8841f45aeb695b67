<!-- The settings. Each takes effect as it is changed. -->
<script lang="ts">
  import { api } from '../api';
  import Dialog from '../controls/Dialog.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { notices } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import RuleList from './RuleList.svelte';
  import SettingRow from './SettingRow.svelte';
  import WorkspaceSettings from './WorkspaceSettings.svelte';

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
  <RuleList list="excluded_folders" />
  <RuleList list="excluded_files" />
  <RuleList list="private" />
  {#if workspace.current}<WorkspaceSettings root={workspace.current.root} />{/if}
  <SettingRow name={t.settings.diagnostics} detail={t.settings.diagnosticsDetail}>
    <button class="button outline" data-testid="copy-diagnostics" onclick={copyDiagnostics}>
      {t.settings.copyDiagnostics}
    </button>
  </SettingRow>
</Dialog>
