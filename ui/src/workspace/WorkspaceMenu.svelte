<!-- The open workspace's name, with a menu of the others. -->
<script lang="ts">
  import BookOpen from 'icon:book-open.svelte';
  import FileInput from 'icon:file-input.svelte';
  import Folder from 'icon:folder.svelte';
  import FolderOpen from 'icon:folder-open.svelte';
  import FolderSearch from 'icon:folder-search.svelte';

  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { systemNameOf } from '../paths';
  import { importQuotes } from '../quotes/sharing';
  import { reveal } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';

  const root = $derived(workspace.current?.root ?? '');
  const items: MenuItem[] = $derived([
    { heading: t.workspace.recent },
    ...settings.current.recent.map((folder) => ({
      label: systemNameOf(folder),
      detail: folder,
      icon: Folder,
      checked: folder === root,
      select: () => void workspace.open(folder),
    })),
    'separator',
    { label: t.workspace.chooseAnother, icon: FolderOpen, select: () => workspace.choose() },
    { label: t.workspace.trySample, icon: BookOpen, select: () => workspace.trySample() },
    { label: t.common.reveal, icon: FolderSearch, select: () => reveal('') },
    { label: t.quotes.import, icon: FileInput, select: importQuotes },
  ]);
</script>

<Menu
  label={t.workspace.switch(root)}
  text={workspace.current?.is_sample ? t.workspace.sample : systemNameOf(root)}
  icon={Folder}
  testid="workspace-menu"
  {items}
/>
