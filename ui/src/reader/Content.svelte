<!-- The scrolling text of the open file, and what can be done with an item or a selection of it. -->
<script lang="ts">
  import Copy from 'icon:copy.svelte';
  import Search from 'icon:search.svelte';

  import ContextMenu from '../controls/ContextMenu.svelte';
  import type { MenuItem } from '../controls/menu';
  import { copyText } from '../stores/notices.svelte';
  import { BLANK, search } from '../stores/search.svelte';
  import { t } from '../text';
  import { closeReader, copyItem, fileActions, itemActions } from './actions';
  import { wordsOf } from './selection';
  import type { Sheet, Shown } from './sheet.svelte';
  import { holderOf } from './views/entries';
  import Items from './views/Items.svelte';
  import Table from './views/Table.svelte';
  import { abridged } from './words';

  let { shown, sheet }: { shown: Shown; sheet: Sheet } = $props();

  const { visit, page, entries } = $derived(shown);
  let menu: ContextMenu;
  let element: HTMLElement;
  let wanted = $state('');
  const arrangement = $derived(`${page.view} ${visit.place.path}`);

  $effect.pre(() => {
    void arrangement;
    return () => (element.scrollLeft = 0);
  });

  function select() {
    const selection = getSelection();
    wanted = selection ? wordsOf(selection, element) : '';
  }

  /** What a file wraps its words in is only in its raw text. */
  function find(query: string) {
    const isRaw = page.view === 'plain' && page.views[0] !== 'plain' && page.views[0] !== 'code';
    search.follow({ ...BLANK, unit: isRaw ? 'line' : 'passage', terms: { ...BLANK.terms, query } });
    getSelection()?.removeAllRanges();
  }

  function showMenu(event: MouseEvent) {
    const target = event.target as Element;
    const row = target.closest('[data-item]')?.getAttribute('data-row');
    const entry = row ? holderOf(entries, Number(row)) : sheet.focused;
    const folded = target.closest('[data-context]')?.getAttribute('data-context');
    const item = entry?.context.find(({ id }) => id === folded) ?? entry?.item;
    // The menu takes the focus, and may take the selection with it.
    const [text, words] = [getSelection()?.toString() ?? '', wanted];
    const forSelection: MenuItem[] = [
      { label: t.reader.searchFor(abridged(words, 20)), icon: Search, select: () => find(words) },
      { label: t.reader.copySelection, icon: Copy, select: () => copyText(text) },
      'separator',
    ];
    const needless = page.view === 'plain' || page.is_document ? t.reader.showRaw : null;
    const forItem = entry && item ? itemActions(entry.path, item, page.unit) : [];
    menu.show(event, [
      ...(words ? forSelection : []),
      ...forItem.filter((action) => typeof action === 'string' || !('label' in action) || action.label !== needless),
      ...fileActions(entry?.path ?? visit.place.path),
    ]);
  }

  function press(event: KeyboardEvent) {
    const copies = event.key.toLowerCase() === 'c' && (event.ctrlKey || event.metaKey) && !wanted;
    if (event.key === 'Escape') closeReader();
    else if (event.key === 'Home') sheet.jumpTo(0);
    else if (event.key === 'End') sheet.jumpTo(page.rows);
    else if (event.key === 'Enter' && event.target === element) sheet.step(!event.shiftKey);
    else if (copies && sheet.focused) copyItem(sheet.focused.path, sheet.focused.item, page.unit);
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
    onloadcapture={() => sheet.hold()}
    onkeydown={press}
    oncontextmenu={showMenu}
  >
    {#key arrangement}
      {#if page.view === 'table'}<Table {shown} focused={sheet.focused} />{:else}<Items
          {shown}
          focused={sheet.focused}
        />{/if}
    {/key}
  </div>
  {#if wanted}
    <button
      class="button floating"
      data-testid="search-selection"
      onmousedown={(event) => event.preventDefault()}
      onclick={() => find(wanted)}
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

  /* Only what the file says is selected and copied. */
  .content :global(:is(.label, .badge, button)) {
    -webkit-user-select: none;
    user-select: none;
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
