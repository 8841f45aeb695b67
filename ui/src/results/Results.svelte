<!-- The matches, grouped by file. Only the rows in view are drawn, and the keyboard moves a cursor through them. -->
<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';

  import Banner from '../controls/Banner.svelte';
  import ContextMenu from '../controls/ContextMenu.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search, type ShownAnswer } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import { focusSearchBox } from '../window/shortcuts';
  import { actionsFor, copy, open } from './actions';
  import { PAGE, ResultList, type Row, rowKey } from './list.svelte';
  import ResultRow from './ResultRow.svelte';

  /** The most matches that one click fetches. */
  const MANY = 10_000;
  const ROWS_PER_PAGE_KEY = 10;
  /** These are drawn without waiting for the list to learn its height, which would cost the first results two frames. */
  const FIRST_ROWS = Array.from({ length: 18 }, (_, index) => index);

  const list = new ResultList();
  let tree: HTMLElement;
  let menu: ContextMenu;
  let virtual = $state<VirtualizerHandle>();
  let cursor = $state(0);
  let pointed = $state(-1);

  $effect.pre(() => {
    const { answer } = search;
    if (answer) untrack(() => void show(answer));
  });

  $effect(() => {
    search.list = { focus: () => tree.focus(), openFirst };
    return () => {
      search.list = null;
      list.job.cancel();
    };
  });

  async function show(answer: ShownAnswer) {
    if (!answer.refreshed || !list.answer) {
      // Setting the offset lays the page out, which a keystroke should not pay for without need.
      if (virtual?.getScrollOffset()) tree.scrollTop = 0;
      cursor = 0;
      list.start(answer);
      return;
    }
    const swap = await list.refetch(answer);
    if (!swap || !virtual) return;
    const scrolled = virtual.getScrollOffset();
    const top = virtual.findItemIndex(scrolled);
    const offset = scrolled - virtual.getItemOffset(top);
    const before = list.rows;
    swap();
    cursor = follow(before, cursor);
    const now = follow(before, top);
    await tick();
    if (scrolled > 0 && now !== top) virtual.scrollToIndex(now, { offset });
  }

  /** Where a row is now, or else the heading of its file. */
  function follow(before: Row[], index: number): number {
    const row = before[index];
    const find = (key: string) => list.rows.findIndex((now) => rowKey(now) === key);
    const found = row ? [row, { ...row, kind: 'file' } as const].map((each) => find(rowKey(each))) : [];
    return found.find((at) => at >= 0) ?? Math.max(Math.min(index, list.rows.length - 1), 0);
  }

  const isMatch = (row: Row) => row.kind === 'item' && row.item.hit !== null;

  function openFirst() {
    cursor = Math.max(list.rows.findIndex(isMatch), 0);
    const row = list.rows[cursor];
    if (row) open(row);
  }

  function activate(row: Row) {
    if (row.kind === 'rest') void list.more(PAGE, row.group);
    else open(row);
  }

  function indexAt(event: Event): number {
    return Number((event.target as Element).closest('[data-index]')?.getAttribute('data-index') ?? -1);
  }

  function click(event: MouseEvent) {
    const row = list.rows[indexAt(event)];
    if (!row) return;
    cursor = indexAt(event);
    const action = (event.target as Element).closest('[data-action]')?.getAttribute('data-action');
    if (event.type === 'contextmenu' || action === 'menu') menu.show(event, actionsFor(row, list));
    else if (action === 'fold') list.toggle(row.group.path);
    else if (action === 'raw') open(row, { view: 'plain' });
    else if (action === 'copy') copy(row);
    else activate(row);
  }

  /** Moves the cursor, past lines of context. An open reader follows it. */
  function move(by: number) {
    const last = list.rows.length - 1;
    let to = Math.min(Math.max(cursor + by, 0), last);
    const isContext = (row?: Row) => row?.kind === 'item' && !row.item.hit;
    while (isContext(list.rows[to]) && to < last) to += by < 0 ? -1 : 1;
    if (to === last && by > 0 && list.left > 0) void list.more(PAGE);
    cursor = to;
    virtual?.scrollToIndex(to, { align: 'nearest' });
    const row = list.rows[to];
    if (reader.place && row && isMatch(row)) open(row, { replace: true });
  }

  function press(event: KeyboardEvent) {
    const row = list.rows[cursor];
    if (!row || event.altKey) return;
    const { path } = row.group;
    const toHeading = () => move(list.rows.findIndex(({ group }) => group === row.group) - cursor);
    const keys: Record<string, () => unknown> = {
      ArrowDown: () => move(1),
      ArrowUp: () => (cursor === 0 ? focusSearchBox() : move(-1)),
      PageDown: () => move(ROWS_PER_PAGE_KEY),
      PageUp: () => move(-ROWS_PER_PAGE_KEY),
      Home: () => move(-Infinity),
      End: () => move(Infinity),
      ArrowLeft: () => (row.kind === 'file' ? list.folded.add(path) : toHeading()),
      ArrowRight: () => list.folded.delete(path) || move(1),
      Enter: () => activate(row),
      ' ': () => (row.kind === 'file' ? list.toggle(path) : activate(row)),
      Escape: () => (reader.place ? reader.close() : focusSearchBox()),
      ContextMenu: () => menu.show(document.getElementById(`result-${cursor}`) ?? tree, actionsFor(row, list)),
      'Control+c': () => copy(row),
    };
    const key = event.shiftKey && event.key === 'F10' ? 'ContextMenu' : event.key;
    const act = keys[event.ctrlKey || event.metaKey ? `Control+${key}` : key];
    if (!act) return;
    event.preventDefault();
    act();
  }
</script>

<div
  class="tree"
  role="tree"
  tabindex="0"
  aria-label={t.search.results}
  aria-activedescendant="result-{Math.min(cursor, list.rows.length - 1)}"
  data-testid="results"
  data-shown={list.shown}
  bind:this={tree}
  onkeydown={press}
  onclick={click}
  oncontextmenu={click}
  onpointermove={(event) => (pointed = indexAt(event))}
  onpointerleave={() => (pointed = -1)}
>
  <!-- Rows are keyed by position, so that a keystroke changes their text and keeps their elements. -->
  <Virtualizer
    data={list.rows}
    itemSize={34}
    bufferSize={120}
    keepMounted={[...FIRST_ROWS, cursor]}
    bind:this={virtual}
  >
    {#snippet children(row, index)}
      <ResultRow
        {row}
        {index}
        folded={list.folded.has(row.group.path)}
        atCursor={index === cursor}
        pointed={index === pointed}
      />
    {/snippet}
  </Virtualizer>
</div>
{#if list.job.error}<Banner tone="danger" text={errorText(list.job.error)} />{/if}
{#if list.answer && list.answer.summary.total > PAGE}
  <div class="paging small" aria-busy={list.job.busy}>
    <span class="muted number truncate" data-testid="shown">
      {t.results.shown(list.shown, list.answer.summary.total)}
    </span>
    {#if list.left > 0}
      <button class="button link" data-testid="show-more" onclick={() => list.more(PAGE)}>
        {t.results.showMore(Math.min(list.left, PAGE))}
      </button>
    {/if}
    {#if list.left > PAGE}
      <button class="button link" data-testid="show-many" onclick={() => list.more(MANY)}>
        {list.left <= MANY ? t.results.showAll : t.results.showMany(MANY)}
      </button>
    {/if}
  </div>
{/if}
<ContextMenu label={t.results.actions} bind:this={menu} />

<style>
  .tree {
    flex: 1;
    min-height: 0;
    padding: 0 6px var(--space-2);
    overflow: hidden auto;
    outline: none;
    contain: strict;
  }

  .tree:focus-visible :global(.at-cursor) {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }

  .paging {
    display: flex;
    flex: none;
    align-items: center;
    height: 33px;
    padding: 0 var(--space-1) 0 var(--space-3);
    border-top: 1px solid var(--border);
  }

  .paging span {
    flex: 1;
  }

  .paging[aria-busy='true'] button {
    cursor: progress;
  }
</style>
