<!-- The matches, grouped by file. Only the rows in view are drawn, and the keyboard moves a cursor through them. -->
<script lang="ts" module>
  import type { SearchRequest } from '../types/SearchRequest';
  import type { ListPlace } from './place';
  import type { Sight } from './scroller';

  /** Where the list was left. Only going back, or returning from the analysis, brings the same request object again. */
  const left = new WeakMap<SearchRequest, { place: ListPlace; sights: Sight[]; folded: string[] }>();
</script>

<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';

  import Banner from '../controls/Banner.svelte';
  import ContextMenu from '../controls/ContextMenu.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search, type ShownAnswer } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import { focusSearchBox } from '../window/shortcuts';
  import { actionsFor, copy, isOpen, open } from './actions';
  import { ResultList } from './list.svelte';
  import { placeIn } from './place';
  import ResultRow from './ResultRow.svelte';
  import { isMatch, PAGE, type Row } from './rows';
  import { bringBack, indexOf, sightsOf } from './scroller';

  /** The most matches that one click fetches. */
  const MANY = 10_000;
  const ROWS_PER_PAGE_KEY = 10;
  /** These are drawn without waiting for the list to learn its height, which would cost the first results two frames. */
  const FIRST_ROWS = Array.from({ length: 18 }, (_, index) => index);
  /** Long enough for the first matches to be painted, and for a quick typist's next key to arrive. */
  const FILL_AFTER_MS = 100;

  const list = new ResultList();
  let tree: HTMLElement;
  let menu: ContextMenu;
  let virtual = $state<VirtualizerHandle>();
  let cursor = $state(0);
  let pointed = $state(-1);
  let measured = $state(false);

  $effect.pre(() => {
    const { answer } = search;
    if (answer) untrack(() => void show(answer));
  });

  $effect(() => {
    if (list.filled) measured = true;
    if (list.filled || !list.answer || search.job.busy) return;
    const timer = setTimeout(() => void list.fill(), FILL_AFTER_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    const keys = { focus: () => tree.focus(), openFirst };
    search.list = keys;
    return () => {
      if (search.list === keys) search.list = null;
      leave();
      list.job.cancel();
    };
  });

  const inSight = () => (virtual ? sightsOf(virtual, list.rows, isOpen) : []);

  function here() {
    const sights = inSight();
    const read = sights.map(({ row }) => row);
    return { place: placeIn(list.entries, read), sights, folded: [...list.folded] };
  }

  function leave() {
    if (list.answer && list.filled) left.set(list.answer.ask.request, here());
  }

  async function show(answer: ShownAnswer) {
    const again = answer.refreshed && list.answer !== null;
    if (!again) {
      leave();
      // Setting the offset lays the page out, which a keystroke should not pay for without need.
      if (virtual?.getScrollOffset()) tree.scrollTop = 0;
      cursor = 0;
      list.start(answer);
    }
    const before = left.get(answer.ask.request);
    if (!again && !before) return;
    const swap = await list.refetch(answer, (before ?? here()).place);
    if (!swap) return;
    left.delete(answer.ask.request);
    const [sights, atCursor] = [before?.sights ?? inSight(), before ? before.sights[0]?.row : list.rows[cursor]];
    for (const path of before?.folded ?? []) list.folded.add(path);
    swap();
    const now = atCursor ? indexOf(atCursor, list.rows) : -1;
    cursor = now >= 0 ? now : Math.max(Math.min(cursor, list.rows.length - 1), 0);
    await tick();
    if (virtual) bringBack(virtual, list.rows, sights, before !== undefined);
  }

  function openFirst() {
    cursor = Math.max(list.rows.findIndex(isMatch), 0);
    const row = list.rows[cursor];
    if (row) open(row, list.unit);
  }

  function activate(row: Row) {
    if (row.kind === 'gap') void list.more(Math.min(row.count, PAGE), row.from);
    else open(row, list.unit);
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
    else if (action === 'raw') open(row, list.unit, 'plain');
    else if (action === 'copy') copy(row, list.unit);
    else activate(row);
  }

  /** Moves the cursor, past lines of context. An open reader follows it. */
  function move(by: number) {
    const last = list.rows.length - 1;
    let to = Math.min(Math.max(cursor + by, 0), last);
    const isContext = (row?: Row) => row?.kind === 'item' && !row.item.is_match;
    while (isContext(list.rows[to]) && (by < 0 || to < last)) to += by < 0 ? -1 : 1;
    if (to === last && by > 0 && list.filled && list.left > 0) void list.more(PAGE);
    cursor = to;
    virtual?.scrollToIndex(to, { align: 'nearest' });
    const row = list.rows[to];
    if (reader.place && row && isMatch(row)) open(row, list.unit);
  }

  function press(event: KeyboardEvent) {
    const row = list.rows[cursor];
    if (!row || event.altKey) return;
    const { path } = row.group;
    const toHeading = () => move(list.rows.findLastIndex(({ kind }, at) => kind === 'file' && at <= cursor) - cursor);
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
      'Control+c': () => copy(row, list.unit),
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
  <!-- Rows are keyed by their slots, so that a keystroke changes their text and keeps their elements. -->
  <Virtualizer
    data={list.rows}
    getKey={(row) => row.slot}
    itemSize={34}
    bufferSize={list.filled ? 120 : 0}
    keepMounted={measured ? [cursor] : FIRST_ROWS}
    bind:this={virtual}
  >
    {#snippet children(row, index)}
      <ResultRow
        {row}
        unit={list.unit}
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
