<!-- The scrolling text of the open file, and what can be done with a line or a selection of it. -->
<script lang="ts">
  import Braces from '@lucide/svelte/icons/braces';
  import Copy from '@lucide/svelte/icons/copy';
  import Search from '@lucide/svelte/icons/search';

  import ContextMenu from '../controls/ContextMenu.svelte';
  import type { MenuItem } from '../controls/menu';
  import { copyText } from '../stores/notices.svelte';
  import { reader, type Visit } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import type { Page } from '../types/Page';
  import { closeReader, copyLine, fileActions } from './actions';
  import type { Sheet } from './sheet.svelte';
  import { holderOf, START } from './spots';
  import Items from './views/Items.svelte';
  import Table from './views/Table.svelte';
  import { abridged } from './words';

  let { visit, page, sheet }: { visit: Visit; page: Page; sheet: Sheet } = $props();

  let menu: ContextMenu;
  let element: HTMLElement;
  let selected = $state('');
  const path = $derived(visit.place.path);
  const focused = $derived(visit.focus ? holderOf(page.items, visit.focus) : -1);
  /** A search reads one line. */
  const wanted = $derived(selected.trim().split(/[\n\t]/, 1)[0] ?? '');

  $effect.pre(() => {
    void [path, page.view];
    return () => (element.scrollLeft = 0);
  });

  function select() {
    const selection = getSelection();
    selected = selection && element.contains(selection.anchorNode) ? selection.toString() : '';
  }

  function findSelected() {
    search.find(wanted);
    getSelection()?.removeAllRanges();
  }

  function showMenu(event: MouseEvent) {
    const row = (event.target as Element).closest('[data-item]') ?? element.querySelector('[aria-current]');
    const line = Number(row?.getAttribute('data-line') ?? 0);
    // The menu takes the focus, and may take the selection with it.
    const [text, words] = [selected, wanted];
    const forSelection: MenuItem[] = [
      { label: t.reader.searchFor(abridged(words, 20)), icon: Search, select: () => search.find(words) },
      { label: t.reader.copySelection, icon: Copy, select: () => copyText(text) },
      'separator',
    ];
    const forLine: MenuItem[] = [
      { label: t.results.copyLine, icon: Copy, select: () => copyLine(path, line) },
      { label: t.results.rawLine, icon: Braces, select: () => reader.open({ path, line, view: 'plain' }) },
    ];
    const lineActions = line ? forLine.slice(0, page.view === 'plain' ? 1 : 2) : [];
    menu.show(event, [...(words ? forSelection : []), ...lineActions, ...fileActions(path)]);
  }

  function press(event: KeyboardEvent) {
    if (event.key === 'Escape') closeReader();
    else if (event.key === 'Home') sheet.jumpTo(START);
    else if (event.key === 'End') sheet.jumpTo({ line: page.lines, column: 2 ** 31 });
    else if (event.key === 'Enter' && event.target === element) sheet.step(!event.shiftKey);
    else return;
    event.preventDefault();
  }
</script>

<svelte:document onselectionchange={select} />

<div class="frame">
  <!-- What scrolls has to take the keyboard. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
  <div
    class={['content selectable', { guessing: visit.guess !== null }]}
    role="document"
    tabindex="0"
    aria-label={t.reader.content}
    data-testid="content"
    bind:this={element}
    {@attach (node) => void (sheet.element = node)}
    onscroll={() => sheet.scrolled()}
    onkeydown={press}
    oncontextmenu={showMenu}
  >
    {#key `${page.view} ${path}`}
      {#if page.view === 'table'}<Table {page} {focused} />{:else}<Items {visit} {page} {focused} />{/if}
    {/key}
  </div>
  {#if wanted}
    <button
      class="button floating"
      data-testid="search-selection"
      onmousedown={(event) => event.preventDefault()}
      onclick={findSelected}
    >
      <Search />{t.reader.searchFor(abridged(wanted, 12))}
    </button>
  {/if}
</div>
<ContextMenu label={t.reader.more} bind:this={menu} />

<style>
  .frame {
    position: relative;
    flex: 1;
    min-height: 0;
  }

  .content {
    position: absolute;
    inset: 0;
    overflow: auto;
    overflow-anchor: none;
    font-size: var(--size-text);
    overflow-wrap: anywhere;
  }

  /* A message or a card has a frame, which takes the place of its whole row here. */
  .content :global([data-item][aria-current]:not(:has(.framed))) {
    background: var(--selected);
  }

  .content :global([aria-current] .framed) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  .guessing :global(:is([data-hit]:not(:has(.framed)), [data-hit] .framed)) {
    outline: 2px dashed var(--accent);
    outline-offset: -1px;
  }

  .guessing :global(:is([data-hit], [data-hit] .framed):not([aria-current], [aria-current] *)) {
    outline-width: 1px;
  }

  .button.floating {
    position: absolute;
    bottom: var(--space-3);
    left: 50%;
    padding: 0 var(--space-3);
    overflow: hidden;
    color: var(--accent);
    translate: -50%;
  }

  .button.floating:hover {
    background: var(--accent-soft);
  }
</style>
