<!-- Which file is open, the way back and forward, and what can be done with the file. -->
<script lang="ts">
  import ArrowLeft from 'icon:arrow-left.svelte';
  import ArrowRight from 'icon:arrow-right.svelte';
  import Ellipsis from 'icon:ellipsis.svelte';
  import ExternalLink from 'icon:external-link.svelte';
  import X from 'icon:x.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import Menu from '../controls/Menu.svelte';
  import { openActions } from '../files/documents';
  import { nameOf, shortFolderOf } from '../paths';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import { closeReader, fileActions } from './actions';

  let { path, title }: { path: string; title: string | null } = $props();
</script>

<div class="header">
  <IconButton
    icon={ArrowLeft}
    label={t.reader.back}
    disabled={!reader.canGoBack}
    data-testid="back"
    onclick={() => reader.go(-1)}
  />
  <IconButton
    icon={ArrowRight}
    label={t.reader.forward}
    disabled={!reader.canGoForward}
    data-testid="forward"
    onclick={() => reader.go(1)}
  />
  <h2 class="truncate" title={path} data-testid="reader-title">{title ?? nameOf(path)}</h2>
  <span class="folder truncate small muted" title={path}>{shortFolderOf(path)}</span>
  {#each openActions(path) as { label, select } (label)}
    <IconButton icon={ExternalLink} {label} data-testid="open-document" onclick={select} />
  {/each}
  <Menu label={t.reader.more} icon={Ellipsis} items={fileActions(path)} align="end" testid="reader-more" />
  <IconButton icon={X} label={t.common.close} data-testid="close-reader" onclick={closeReader} />
</div>

<style>
  .header {
    display: flex;
    flex: none;
    align-items: center;
    height: var(--bar-height);
    padding: 0 6px;
    border-bottom: 1px solid var(--border);
  }

  h2 {
    margin-inline: 6px var(--space-2);
    font-size: var(--size-ui);
    font-weight: 600;
  }

  .folder {
    flex: 1;
  }
</style>
