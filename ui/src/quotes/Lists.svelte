<!-- The list that is shown and that a star keeps in, with the way to the others and all that can be done to it. -->
<script lang="ts">
  import ArrowUp from 'icon:arrow-up.svelte';
  import ChevronDown from 'icon:chevron-down.svelte';
  import FileInput from 'icon:file-input.svelte';
  import Pencil from 'icon:pencil.svelte';
  import Plus from 'icon:plus.svelte';
  import Trash from 'icon:trash-2.svelte';

  import ContextMenu from '../controls/ContextMenu.svelte';
  import type { MenuItem } from '../controls/menu';
  import { listName, quotes } from '../stores/quotes.svelte';
  import { count, t } from '../text';
  import type { QuoteList } from '../types/QuoteList';
  import ListName from './ListName.svelte';
  import { importQuotes } from './sharing';

  let menu: ContextMenu;
  let naming = $state.raw<QuoteList | 'new' | null>(null);

  function name(name: string) {
    if (name && naming === 'new') void quotes.edit({ kind: 'new_list', name });
    else if (name && naming && naming !== 'new') void quotes.edit({ kind: 'rename_list', list: naming.id, name });
    naming = null;
  }

  function actionsFor(list: QuoteList): MenuItem[] {
    const before = quotes.all.lists[quotes.all.lists.indexOf(list) - 1]?.id;
    const moveUp = () => void quotes.edit({ kind: 'move_list', list: list.id, before: before ?? null });
    const remove = () => void quotes.delete(list.id, t.quotes.listDeleted(listName(list), list.hidden));
    return [
      { heading: t.quotes.thisList },
      { label: t.quotes.rename, icon: Pencil, select: () => (naming = list) },
      ...(before ? [{ label: t.quotes.up, icon: ArrowUp, select: moveUp }] : []),
      { label: t.quotes.deleteList, icon: Trash, select: remove },
    ];
  }

  function actions(): MenuItem[] {
    return [
      ...quotes.all.lists.map((list) => ({
        label: `${listName(list)} · ${count(list.quotes)}`,
        checked: list === quotes.list,
        select: () => void quotes.edit({ kind: 'use_list', list: list.id }),
      })),
      { label: t.quotes.newList, icon: Plus, select: () => (naming = 'new') },
      { label: t.quotes.import, icon: FileInput, select: importQuotes },
      ...(quotes.list ? ['separator' as const, ...actionsFor(quotes.list)] : []),
    ];
  }
</script>

{#if naming}
  <ListName name={naming === 'new' ? '' : listName(naming)} ondone={name} />
{:else}
  <button
    class="button"
    title={t.quotes.listsExplained}
    aria-haspopup="menu"
    data-testid="quote-lists"
    onclick={({ currentTarget }) => menu.show(currentTarget, actions())}
  >
    <span class="truncate">{quotes.list ? listName(quotes.list) : t.quotes.title}</span>
    <span class="badge number">{count(quotes.list?.quotes ?? 0)}</span>
    <ChevronDown class="caret" />
  </button>
{/if}
<ContextMenu bind:this={menu} label={t.quotes.listsExplained} />

<style>
  button {
    flex: 0 1 auto;
    font-size: var(--size-text);
    font-weight: 600;
  }
</style>
