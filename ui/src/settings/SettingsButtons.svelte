<!-- The language menu and the way to the settings, in the window's top corner. -->
<script lang="ts">
  import Languages from 'icon:languages.svelte';
  import Settings from 'icon:settings.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { settings } from '../stores/settings.svelte';
  import { t } from '../text';

  const items = $derived(
    (['system', 'zh', 'en'] as const).map((language) => ({
      label: t.settings.languages[language],
      checked: language === settings.current.language,
      select: () => settings.change({ kind: 'language', language }),
    })),
  );
</script>

<Menu label={t.settings.languageInBoth} icon={Languages} align="end" {items} testid="language" />
<IconButton
  icon={Settings}
  label={t.settings.title}
  data-testid="settings"
  onclick={() => dialogs.open({ kind: 'settings' })}
/>
