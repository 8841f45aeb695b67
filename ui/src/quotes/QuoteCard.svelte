<!-- One quote of a list, with all that can be done to it. -->
<script lang="ts">
  import ArrowDown from 'icon:arrow-down.svelte';
  import ArrowUp from 'icon:arrow-up.svelte';
  import ArrowUpToLine from 'icon:arrow-up-to-line.svelte';
  import Copy from 'icon:copy.svelte';
  import Ellipsis from 'icon:ellipsis.svelte';
  import StarOff from 'icon:star-off.svelte';

  import IconButton from '../controls/IconButton.svelte';
  import type { MenuItem } from '../controls/menu';
  import { listName, quotes } from '../stores/quotes.svelte';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';
  import type { ShownQuote } from '../types/ShownQuote';
  import Marks from './Marks.svelte';
  import Note from './Note.svelte';
  import QuoteWords from './QuoteWords.svelte';
  import { copyQuotes, EVERY } from './sharing';

  interface Props {
    /** The quotes that are shown of its list. */
    among: ShownQuote[];
    at: number;
    quote: ShownQuote;
    showMenu: (at: Element, items: MenuItem[]) => void;
  }

  let { among, at, quote, showMenu }: Props = $props();

  function move(before: ShownQuote | undefined, list = quote.list) {
    void quotes.edit({ kind: 'move', quote: quote.id, list, before: before?.id ?? null });
  }

  function open() {
    const { path, id, unit, line, number } = quote.place;
    reader.show({ path, at: { id, unit, line, number } });
  }

  function actions(): MenuItem[] {
    const others = quotes.all.lists.filter(({ id }) => id !== quote.list);
    return [
      { label: t.quotes.toTop, icon: ArrowUpToLine, disabled: at === 0, select: () => move(among[0]) },
      { label: t.quotes.remove, icon: StarOff, select: () => void quotes.delete(quote.id, t.quotes.removed) },
      ...(others.length > 0 ? ['separator' as const, { heading: t.quotes.moveTo }] : []),
      ...others.map((list) => ({ label: listName(list), select: () => move(undefined, list.id) })),
    ];
  }
</script>

<li data-testid="quote">
  <QuoteWords {quote} onopen={open} />
  <div class="tools">
    <div class="note"><Note quote={quote.id} note={quote.note} quiet /></div>
    <Marks quote={quote.id} chosen={quote.mark} />
    <div class="buttons">
      <IconButton
        icon={ArrowUp}
        label={t.quotes.up}
        disabled={at === 0}
        data-testid="quote-up"
        onclick={() => move(among[at - 1])}
      />
      <IconButton
        icon={ArrowDown}
        label={t.quotes.down}
        disabled={at === among.length - 1}
        onclick={() => move(among[at + 2])}
      />
      <IconButton icon={Copy} label={t.quotes.copyOne} onclick={() => copyQuotes({ ...EVERY, quote: quote.id })} />
      <IconButton
        icon={Ellipsis}
        label={t.results.actions}
        data-testid="quote-menu"
        onclick={({ currentTarget }) => showMenu(currentTarget, actions())}
      />
    </div>
  </div>
</li>

<style>
  li {
    padding: 10px 0 6px;
    border-bottom: 1px solid var(--border);
  }

  .tools {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 2px var(--space-2);
    margin-inline: calc(-1 * var(--space-2));
  }

  .note {
    flex: 1 1 100%;
    min-width: 0;
  }

  @container pane (width >= 480px) {
    .note {
      flex-basis: 0;
    }
  }

  .buttons {
    display: flex;
  }
</style>
