<!-- How much there is of one kind of the lab's data. It opens that kind's tab, at a file to begin with or listing its records. -->
<script lang="ts">
  import BookOpen from 'icon:book-open.svelte';
  import Bookmark from 'icon:bookmark.svelte';
  import Brain from 'icon:brain.svelte';
  import CalendarDays from 'icon:calendar-days.svelte';
  import Lightbulb from 'icon:lightbulb.svelte';
  import MessagesSquare from 'icon:messages-square.svelte';
  import ScrollText from 'icon:scroll-text.svelte';

  import { memory, recordsOf } from '../stores/memory.svelte';
  import { reader } from '../stores/reader.svelte';
  import { search } from '../stores/search.svelte';
  import { count, days, t } from '../text';
  import type { Holding } from '../types/Holding';

  let { holding }: { holding: Holding } = $props();

  const ICONS = {
    diary_days: CalendarDays,
    conversations: MessagesSquare,
    chapters: BookOpen,
    memories: Brain,
    claims: Lightbulb,
    prompts: ScrollText,
    saved_notes: Bookmark,
  };

  const Icon = $derived(ICONS[holding.kind]);

  function open() {
    const { scope, entrance } = holding;
    if ('remembered' in entrance) return memory.show(recordsOf(entrance.remembered));
    if ('list' in entrance) return search.follow(entrance.list);
    if (search.request.folder === null) search.change({ scope });
    reader.open({ path: entrance.file });
  }
</script>

<button
  title={'file' in holding.entrance ? t.overview.open(holding.entrance.file) : t.overview.list}
  data-testid="holding-{holding.kind}"
  onclick={open}
>
  <Icon />
  <span class="words">
    <span class="truncate">
      <strong class="number">{count(holding.count)}</strong>
      {t.overview.holdings[holding.kind](holding.count)}
    </span>
    {#if holding.dates}<span class="small muted number">{days(holding.dates.from, holding.dates.to)}</span>{/if}
  </span>
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 10px;
    min-height: 64px;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
  }

  button:hover {
    border-color: var(--accent);
  }

  button :global(svg) {
    width: 20px;
    height: 20px;
    color: var(--accent);
  }

  .words {
    display: grid;
    line-height: 1.3;
  }

  strong {
    font-size: 20px;
    font-weight: 600;
  }
</style>
