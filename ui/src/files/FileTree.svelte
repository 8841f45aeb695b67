<!-- The rows of the file list. Only those in view are drawn, and the keyboard moves a cursor through them. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';

  import ContextMenu from '../controls/ContextMenu.svelte';
  import { folderOf, tellingNames } from '../paths';
  import { type FileRow, files } from '../stores/files.svelte';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { Browse } from '../types/Browse';
  import type { Entry } from '../types/Entry';
  import { actionsFor } from './actions';
  import FileTreeRow from './FileTreeRow.svelte';

  let props: { rows: FileRow[]; browse: Browse } = $props();

  const rows = $derived(props.rows);
  const browse = $derived(props.browse);
  const flat = $derived(browse.recursive);

  const ROW_HEIGHT = 40;

  let tree: HTMLElement;
  let list = $state<VirtualizerHandle>();
  let menu: ContextMenu;
  let cursorPath = $state<string>();
  const indexOf = (path: string | undefined) => rows.findIndex((row) => row.entry.path === path);
  const cursor = $derived(cursorPath === undefined ? 0 : Math.max(indexOf(cursorPath), 0));

  // A tab may gather several folders, and a flat list does, so each file says which one it is from.
  const places = $derived(
    tellingNames([...new Set(rows.filter(({ depth }) => depth === 0).map(({ entry }) => folderOf(entry.path)))]),
  );

  export function focus() {
    tree.focus();
  }

  // Another list starts afresh, but in the same elements: a row that was replaced between a press and its release
  // would lose the click.
  let shown: typeof props | undefined;
  $effect.pre(() => {
    const before = shown;
    shown = { rows, browse };
    untrack(() => {
      if (!before || !list) return;
      if (before.browse === browse) return keepTopRow(list, before.rows);
      cursorPath = undefined;
      if (list.getScrollOffset() && indexOf(reading) < 0) tree.scrollTop = 0;
    });
  });

  /** When files come or go above the view, the row at its top stays where it is. */
  function keepTopRow(list: VirtualizerHandle, before: FileRow[]) {
    const scrolled = list.getScrollOffset();
    if (!scrolled) return;
    const was = list.findItemIndex(scrolled);
    const now = indexOf(before[was]?.entry.path);
    const offset = scrolled - list.getItemOffset(was);
    if (now >= 0 && now !== was) void tick().then(() => list.scrollToIndex(now, { offset }));
  }

  // The file that is being read comes into view, however it was opened.
  const reading = $derived(reader.place?.path);
  $effect(() => {
    const [path, ready] = [reading, list, browse];
    untrack(() => {
      if (ready && indexOf(path) >= 0) moveTo(indexOf(path));
    });
  });

  $effect(() => {
    void browse;
    if (!list || files.sought === undefined) return;
    [cursorPath, files.sought] = [files.sought, undefined];
    untrack(() => list?.scrollToIndex(cursor));
    tree.focus();
  });

  function activate(entry: Entry) {
    cursorPath = entry.path;
    if (!entry.is_folder) {
      if (reader.place?.path !== entry.path) reader.open({ path: entry.path });
    } else if (flat) files.goTo(entry.path);
    else files.toggle(entry.path);
  }

  function showMenu(at: MouseEvent | Element, entry: Entry) {
    cursorPath = entry.path;
    menu.show(at, actionsFor(entry));
  }

  function moveTo(index: number) {
    const within = Math.min(Math.max(index, 0), rows.length - 1);
    cursorPath = rows[within]?.entry.path;
    list?.scrollToIndex(within, { align: 'nearest' });
  }

  function press(event: KeyboardEvent) {
    const row = rows[cursor];
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    const { entry, depth } = row;
    const open = !flat && files.expanded.has(entry.path);
    const page = Math.floor(tree.clientHeight / ROW_HEIGHT);
    const toParent = () => depth > 0 && moveTo(rows.findLastIndex((above, i) => i < cursor && above.depth < depth));
    const keys: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      PageDown: () => moveTo(cursor + page),
      PageUp: () => moveTo(cursor - page),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length),
      ArrowRight: () => entry.is_folder && (open ? moveTo(cursor + 1) : activate(entry)),
      ArrowLeft: () => (open ? activate(entry) : toParent()),
      Enter: () => activate(entry),
      ' ': () => activate(entry),
      ContextMenu: () => showMenu(document.getElementById(`file-${cursor}`) ?? tree, entry),
    };
    const act = keys[event.shiftKey && event.key === 'F10' ? 'ContextMenu' : event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
</script>

<div
  role="tree"
  tabindex="0"
  aria-label={t.files.title}
  aria-activedescendant="file-{cursor}"
  aria-busy={browse !== files.browse}
  data-testid="file-tree"
  bind:this={tree}
  onkeydown={press}
>
  <Virtualizer
    data={rows}
    getKey={(row) => row.entry.path}
    itemSize={ROW_HEIGHT}
    keepMounted={[cursor]}
    bind:this={list}
  >
    {#snippet children({ entry, depth }, index)}
      <FileTreeRow
        id="file-{index}"
        {entry}
        {depth}
        {flat}
        place={depth === 0 ? places.get(folderOf(entry.path)) : undefined}
        atCursor={index === cursor}
        onactivate={() => activate(entry)}
        onmenu={(at) => showMenu(at, entry)}
      />
    {/snippet}
  </Virtualizer>
</div>
<ContextMenu label={t.files.actions} bind:this={menu} />

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 0 6px;
    overflow: hidden auto;
    outline: none;
  }

  div:focus-visible :global(.at-cursor) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
</style>
