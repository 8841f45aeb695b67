<!-- A page's items one under another, each drawn as what it is. -->
<script lang="ts">
  import type { Visit } from '../../stores/reader.svelte';
  import type { Item } from '../../types/Item';
  import type { Page } from '../../types/Page';
  import Others from '../Others.svelte';
  import { compare, keyOf } from '../spots';
  import CardItem from './CardItem.svelte';
  import MessageItem from './MessageItem.svelte';
  import NodeItem from './NodeItem.svelte';
  import ProseItem from './ProseItem.svelte';
  import { rowAttributes } from './row';
  import SourceItem from './SourceItem.svelte';
  import type { Colouring } from './syntax';

  let { visit, page, focused }: { visit: Visit; page: Page; focused: number } = $props();

  let colour = $state.raw<Colouring>();
  const language = $derived(page.code?.language);
  const tokens = $derived(page.code ? colour?.(page.code.lead, page.items) : undefined);

  $effect(() => {
    if (language) void import('./syntax').then(async ({ colouring }) => (colour = await colouring(language)));
  });

  function fold({ at }: Item) {
    const others = visit.folded.filter((spot) => compare(spot, at) !== 0);
    visit.folded = others.length < visit.folded.length ? others : [...others, at];
  }
</script>

<div class="items {page.view}" style:--digits={String(page.lines).length}>
  {#each page.items as item, i (keyOf(item.at))}
    {const body = $derived(item.body)}
    {const before = $derived(page.items[i - 1]?.body)}
    <div
      {...rowAttributes(item, i === focused)}
      class={{ row: body.is === 'prose' && ['row', 'head_row', 'head_rule'].includes(body.block) }}
    >
      {#if body.is === 'source'}
        <SourceItem
          source={body}
          line={item.at.column === 0 ? item.at.line : null}
          aside={page.view === 'chat' && !body.broken}
          breaks={body.broken && !(before?.is === 'source' && before.broken)}
          tokens={tokens?.[i]}
        />
      {:else if body.is === 'message'}
        <MessageItem message={body} before={before?.is === 'message' ? before : null} others={item.others} />
      {:else if body.is === 'card'}
        <CardItem card={body} line={item.at.line} others={item.others} {visit} />
      {:else if body.is === 'prose'}
        <ProseItem prose={body} path={visit.place.path} />
      {:else if body.is === 'node'}
        <NodeItem node={body} hidesMatch={body.folded && item.hit !== null} onfold={() => fold(item)} />
      {/if}
      {#if item.others.length > 0 && body.is !== 'message' && body.is !== 'card'}
        <div class="others"><Others fields={item.others} /></div>
      {/if}
    </div>
  {/each}
</div>

<style>
  .items {
    padding: var(--space-2) 0 var(--space-6);
  }

  .markdown,
  .chat,
  .cards {
    max-width: 820px;
    margin: auto;
  }

  .markdown {
    padding-inline: 20px;
    border-collapse: collapse;
  }

  .markdown > * {
    margin-inline: -10px;
    padding-inline: 10px;
  }

  /* Neighbouring rows make one table between them. */
  .row {
    display: table-row;
  }

  .others {
    padding-inline: var(--space-4);
  }

  .markdown .others {
    padding-inline: 0;
  }
</style>
