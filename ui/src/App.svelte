<!-- The whole page: the welcome screen or the open workspace, with what floats over either. -->
<script lang="ts">
  import { onMount } from 'svelte';

  import { api } from './api';
  import { dialogs } from './stores/dialogs.svelte';
  import { settings } from './stores/settings.svelte';
  import { workspace } from './stores/workspace.svelte';
  import { locale } from './text';
  import type { WindowEvent } from './types/WindowEvent';
  import DropTarget from './window/DropTarget.svelte';
  import Notices from './window/Notices.svelte';
  import { runShortcut } from './window/shortcuts';
  import Workbench from './window/Workbench.svelte';
  import Welcome from './workspace/Welcome.svelte';

  let dragging = $state(false);
  const root = $derived(workspace.current?.root);

  $effect.pre(() => {
    document.documentElement.dataset.theme = settings.dark ? 'dark' : 'light';
    document.documentElement.lang = locale.tag;
  });

  function handle(event: WindowEvent) {
    if (event.kind === 'files_changed') return workspace.filesChanged();
    dragging = event.kind === 'drag_entered';
    if (event.kind === 'dropped') void workspace.open(event.folder);
  }

  onMount(() => void api.onEvent(handle));

  // No watcher sees every disk, and another copy of the app may have saved a search.
  function catchUp() {
    workspace.filesChanged();
    void settings.reload();
  }

  // The web view's own menu offers "Back" and "Reload", so it is kept for editing and copying text.
  function limitContextMenu(event: MouseEvent) {
    const editing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (!editing && getSelection()?.isCollapsed !== false) event.preventDefault();
  }
</script>

<svelte:window onkeydown={runShortcut} onfocus={catchUp} oncontextmenu={limitContextMenu} />

{#if root !== undefined}
  {#key root}<Workbench />{/key}
{:else if !workspace.opening.busy || workspace.opening.slow}
  <Welcome />
{/if}

{#if dialogs.current}
  {#await import('./window/Dialogs.svelte') then { default: Dialogs }}<Dialogs />{/await}
{/if}
{#if dragging}<DropTarget />{/if}
<Notices />
