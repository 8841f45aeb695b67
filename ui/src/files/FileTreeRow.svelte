<!-- One file, with its date and size, or one folder. -->
<script lang="ts">
  import ChevronRight from 'icon:chevron-right.svelte';
  import Ellipsis from 'icon:ellipsis.svelte';
  import FileLock from 'icon:file-lock.svelte';
  import FileText from 'icon:file-text.svelte';
  import FileWarning from 'icon:file-exclamation-point.svelte';
  import Folder from 'icon:folder.svelte';

  import { folderOf } from '../paths';
  import { files } from '../stores/files.svelte';
  import { reader } from '../stores/reader.svelte';
  import { day, fileSize, t } from '../text';
  import type { Entry } from '../types/Entry';

  interface Props {
    id: string;
    entry: Entry;
    depth: number;
    flat: boolean;
    /** The name that tells its folder from those of the other rows. */
    place: string | undefined;
    atCursor: boolean;
    onactivate: () => void;
    onmenu: (at: MouseEvent | Element) => void;
  }

  let { id, entry, depth, flat, place, atCursor, onactivate, onmenu }: Props = $props();

  const open = $derived(entry.is_folder && !flat ? files.expanded.has(entry.path) : undefined);
  const Icon = $derived(
    entry.is_folder ? Folder : entry.skip === 'private' ? FileLock : entry.skip ? FileWarning : FileText,
  );
  const facts = $derived.by(() => {
    if (entry.is_folder) return folderOf(entry.path);
    const date =
      entry.date === null ? entry.modified !== null && t.files.changed(day(entry.modified)) : day(entry.date);
    return [place, date, fileSize(entry.size)].filter(Boolean).join(' · ');
  });

  function click(event: MouseEvent) {
    const more = event.target instanceof Element ? event.target.closest('.more') : null;
    if (more) onmenu(more);
    else if (event.detail <= 1) onactivate();
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the tree has the focus and the keys) -->
<div
  {id}
  role="treeitem"
  class={['row', { 'at-cursor': atCursor, folder: entry.is_folder, flat }]}
  style:--depth={depth}
  aria-level={depth + 1}
  aria-expanded={open}
  aria-selected={reader.place?.path === entry.path}
  title={entry.skip ? `${entry.path}\n${t.common.skipReasons[entry.skip]}` : entry.path}
  data-path={entry.path}
  onclick={click}
  oncontextmenu={onmenu}
>
  {#if open !== undefined}<ChevronRight class="twist" />{/if}
  <Icon class="kind" />
  <span class="words">
    <span class="truncate">{entry.name}</span>
    {#if flat || !entry.is_folder}<span class="facts truncate muted number">{facts}</span>{/if}
  </span>
  <span class="more" title={t.files.actions}><Ellipsis /></span>
</div>

<style>
  .row {
    --indent: min(var(--depth) * 12px, 40%);

    display: flex;
    align-items: center;
    height: 40px;
    padding: 0 2px 0 calc(var(--indent) + 18px);
    border-radius: var(--radius);
    cursor: pointer;
  }

  .folder {
    height: 28px;
    padding-inline-start: calc(var(--indent) + 2px);
  }

  .flat {
    height: 40px;
    padding-inline-start: 6px;
  }

  .row:hover {
    background: var(--hover);
  }

  .row[aria-selected='true'] {
    background: var(--selected);
  }

  .row :global(svg) {
    color: var(--text-muted);
  }

  .row :global(.twist) {
    width: 12px;
    margin: 0 2px;
  }

  [aria-expanded='true'] :global(.twist) {
    transform: rotate(90deg);
  }

  .folder :global(.kind) {
    color: var(--accent);
    fill: var(--accent-soft);
  }

  .words {
    display: grid;
    flex: 1;
    margin-inline-start: 6px;
    line-height: 18px;
  }

  .facts {
    font-size: 11px;
    line-height: 15px;
  }

  .more {
    display: none;
    padding: var(--space-1);
    border-radius: 4px;
  }

  .row:hover .more {
    display: flex;
  }

  .more:hover {
    background: var(--hover);
  }
</style>
