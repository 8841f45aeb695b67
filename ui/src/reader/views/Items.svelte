<!-- A page's items one under another, each drawn as what it is. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';

  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Item } from '../../types/Item';
  import CardItem from '../items/CardItem.svelte';
  import Folded from '../items/Folded.svelte';
  import MessageItem from '../items/MessageItem.svelte';
  import ProseItem from '../items/ProseItem.svelte';
  import SourceItem from '../items/SourceItem.svelte';
  import Stretch from '../items/Stretch.svelte';
  import Unfold from '../items/Unfold.svelte';
  import ValueItem from '../items/ValueItem.svelte';
  import type { Shown } from '../sheet.svelte';
  import { leafOf, plain } from '../words';
  import { detailsOf, type Entry, entryAttributes } from './entries';
  import type { Colouring } from './syntax';

  let { shown, focused }: { shown: Shown; focused: Entry | undefined } = $props();

  const { visit, page, entries } = $derived(shown);
  let colour = $state.raw<Colouring>();
  const language = $derived(page.code?.language);
  const tokens = $derived(page.code ? colour?.(page.code.lead, entries) : undefined);
  const details = $derived(page.view === 'chat' ? detailsOf(entries, focused) : undefined);
  const unfolded = new SvelteSet<string>();

  $effect(() => {
    if (language) void import('./syntax').then(async ({ colouring }) => (colour = await colouring(language)));
  });

  function blockOf(item: Item | undefined): string {
    return item?.body.is === 'prose' ? item.body.block : (item?.body.is ?? '');
  }

  const isRow = (item: Item | undefined) => ['row', 'head_row', 'head_rule'].includes(blockOf(item));

  /** A chat draws its own title and says who speaks, so the key and the table's head that say the same are left out. */
  function goesWithoutSaying({ body, is_match }: Item, after: Item | undefined): boolean {
    if (is_match || after?.body.is !== 'message') return false;
    if (body.is === 'row') return body.is_head;
    return body.is === 'value' && body.value.length === 0 && plain(body.key) === after.body.opens;
  }

  /** Blank lines are no passages, so they are told by the numbers of the lines. */
  function gapAbove(item: Item, before: Item | undefined): number {
    if (!before || page.unit === 'line' || (item.body.is !== 'prose' && item.body.is !== 'source')) return 0;
    if (!page.is_document) return item.line - before.line - 1;
    const isListed = (each: Item) => each.body.is === 'prose' && each.body.bullet !== null;
    return Number(
      !(isRow(item) && isRow(before) && blockOf(item) !== 'head_row') && !(isListed(item) && isListed(before)),
    );
  }
</script>

<div
  class="items {page.view}"
  style:--digits={String(page.unit === 'line' ? page.rows : entries.at(-1)?.item.line).length}
>
  {#each entries as entry, i (entry.key)}
    {const { path, context } = $derived(entry)}
    {const before = $derived(entries[i - 1]?.item)}
    {const gap = $derived(gapAbove(entry.item, before))}
    {const leaf = $derived(leafOf(entry.item))}
    {const fold = $derived(details?.get(entry)?.key)}

    {#snippet folded()}
      {#if context.length > 0}<Folded {context} {path} focus={entry === focused ? visit.found?.id : null} />{/if}
    {/snippet}

    {#snippet draw(item: Item)}
      {const body = $derived(item.body)}
      {#if body.is === 'message'}
        <MessageItem {item} {path} {before} message={body} children={folded} />
      {:else if body.is === 'card'}
        <CardItem {item} {path} {visit} card={body} children={folded} />
      {:else if body.is === 'context'}
        <Folded context={[item]} {path} focus={item.id} />
      {:else if !goesWithoutSaying(item, entries[i + 1]?.item)}
        {#if body.is === 'source'}
          {const breaks = $derived(body.broken && !(before?.body.is === 'source' && before.body.broken))}
          <SourceItem
            {item}
            {path}
            {breaks}
            source={body}
            unit={page.unit}
            tokens={item.cut ? undefined : tokens?.[i]}
          />
        {:else if body.is === 'prose'}
          <ProseItem {item} {path} {gap} prose={body} />
        {:else if body.is === 'value'}
          <ValueItem {item} {path} value={body} after={entries[i + 1]?.item} />
        {:else}
          {#each body.cells as parts, n (n)}<div class="cell" data-words><Marked {parts} /></div>{/each}
        {/if}
        {@render folded()}
      {/if}
    {/snippet}

    {#if leaf && leaf !== leafOf(before)}
      <div class="leaf label small muted" data-testid="leaf">{leaf}</div>
    {:else if gap > 0 && blockOf(entry.item) !== 'code'}
      <div class="gap"></div>
    {/if}
    <div {...entryAttributes(entry, entry === focused)} class={{ row: isRow(entry.item) }}>
      {#if fold === entry.key && !goesWithoutSaying(entry.item, entries[i + 1]?.item)}
        <Unfold
          label={t.reader.details}
          open={unfolded.has(fold)}
          testid="unfold-details"
          onclick={() => unfolded.delete(entry.key) || unfolded.add(entry.key)}
        />
      {/if}
      {#if fold === undefined || unfolded.has(fold)}
        {#if entry.item.cut}<Stretch first={entry.item} unit={page.unit} {path} {visit} {draw} />{:else}{@render draw(
            entry.item,
          )}{/if}
      {/if}
    </div>
  {/each}
</div>

<style>
  .items {
    padding: var(--space-2) 0 var(--space-6);
  }

  .prose,
  .chat,
  .cards {
    max-width: 820px;
    margin: auto;
  }

  .prose {
    padding-inline: 20px;
    border-collapse: collapse;
  }

  .prose > * {
    margin-inline: -10px;
    padding-inline: 10px;
  }

  :is(.chat, .cards, .tree)
    > :is([data-item='prose'], [data-item='source'], [data-item='value'], [data-item='context']) {
    padding-inline: var(--space-4);
  }

  /* What nobody says, such as a chapter's headers. */
  .chat > :is([data-item='prose'], [data-item='source'], [data-item='value']):not(:has(:global([role='heading']))) {
    color: var(--text-muted);
    font-size: var(--size-small);
  }

  .chat :global(.drawn[data-block='fence']) {
    display: none;
  }

  .chat :global([data-block='code']) {
    padding-inline: 0;
    background: none;
    font: inherit;
    line-height: 20px;
  }

  .gap {
    height: 12px;
  }

  .leaf {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding-block: var(--space-3) var(--space-2);
  }

  .chat .leaf {
    padding-inline: var(--space-4);
  }

  .leaf::before,
  .leaf::after {
    flex: 1;
    border-top: 1px solid var(--border);
    content: '';
  }

  /* Neighbouring rows make one table between them. */
  .row {
    display: table-row;
  }

  .cell {
    display: table-cell;
    padding: var(--space-1) 0 var(--space-1) var(--space-4);
    color: var(--text-muted);
    font-size: var(--size-ui);
  }
</style>
