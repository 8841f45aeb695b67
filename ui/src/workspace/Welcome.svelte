<!-- The first screen: choose a folder, drop one, try the sample, or go back to a recent one. -->
<script lang="ts">
  import Folder from 'icon:folder.svelte';
  import FolderOpen from 'icon:folder-open.svelte';
  import X from 'icon:x.svelte';

  import icon from '../../../src-tauri/icons/icon.svg';
  import IconButton from '../controls/IconButton.svelte';
  import { systemNameOf } from '../paths';
  import SettingsButtons from '../settings/SettingsButtons.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import { singleClicks } from '../window/clicks';
  import WorkspaceNews from './WorkspaceNews.svelte';
</script>

<main data-testid="welcome">
  <WorkspaceNews />
  <div class="corner"><SettingsButtons /></div>
  <div class="centre">
    <img src={icon} alt="" width="64" height="64" />
    <h1>{t.common.appName}</h1>
    <p class="muted lead">{t.workspace.tagline}</p>

    <div class="drop">
      <div class="choices">
        <button class="button primary" data-testid="choose-folder" onclick={() => workspace.choose()}>
          <FolderOpen />{t.workspace.choose}
        </button>
        <button class="button outline" data-testid="try-sample" onclick={() => workspace.trySample()}>
          {t.workspace.trySample}
        </button>
      </div>
      <p class="muted">{t.workspace.whichFolder}</p>
    </div>
    <p class="muted small promise">{t.workspace.readOnly}</p>

    {#if settings.current.recent.length > 0}
      <section {@attach singleClicks}>
        <h2 class="menu-heading">{t.workspace.recent}</h2>
        {#each settings.current.recent as folder (folder)}
          <div class="recent">
            <button class="menu-item" data-testid="recent" title={folder} onclick={() => workspace.open(folder)}>
              <Folder class="muted" />
              <span class="name truncate">{systemNameOf(folder)}</span>
              <span class="truncate muted small">{folder}</span>
            </button>
            <IconButton
              icon={X}
              label={t.common.remove(systemNameOf(folder))}
              onclick={() => settings.change({ kind: 'forget_recent', workspace: folder })}
            />
          </div>
        {/each}
      </section>
    {/if}
  </div>
</main>

<style>
  .promise {
    white-space: pre-line;
  }

  main {
    display: flex;
    flex-direction: column;
    height: 100%;
    overflow: auto;
    background: var(--surface-side);
  }

  .corner {
    display: flex;
    justify-content: flex-end;
    gap: 2px;
    padding: 10px var(--space-2) 0;
  }

  .centre {
    display: flex;
    flex-direction: column;
    align-items: center;
    width: 480px;
    max-width: 90%;
    margin: auto;
    padding-bottom: 56px;
    text-align: center;
  }

  h1 {
    margin-top: var(--space-2);
    font-size: 24px;
    font-weight: 600;
  }

  .lead {
    font-size: var(--size-text);
  }

  .drop {
    display: grid;
    gap: 14px;
    width: 100%;
    margin: var(--space-5) 0 var(--space-3);
    padding: 28px var(--space-5) var(--space-5);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-large);
    background: var(--surface);
    white-space: pre-line;
  }

  .choices {
    --control-height: 36px;
    --space-3: 18px;

    display: flex;
    justify-content: center;
    gap: 10px;
    font-size: var(--size-text);
  }

  section {
    width: 100%;
    margin-top: var(--space-5);
    text-align: start;
  }

  .recent {
    display: flex;
  }

  .recent .menu-item {
    min-width: 0;
  }

  .name {
    flex: none;
    max-width: 50%;
  }
</style>
