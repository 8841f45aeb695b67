<!-- A kept passage's mark, note and list, opened from its star. -->
<script lang="ts">
  import Copy from 'icon:copy.svelte';
  import StarOff from 'icon:star-off.svelte';
  import { untrack } from 'svelte';

  import { api } from '../api';
  import Dialog from '../controls/Dialog.svelte';
  import Menu from '../controls/Menu.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { listName, quotes } from '../stores/quotes.svelte';
  import { t } from '../text';
  import type { ShownQuote } from '../types/ShownQuote';
  import Marks from './Marks.svelte';
  import Note from './Note.svelte';
  import QuoteWords from './QuoteWords.svelte';
  import { copyQuotes, EVERY } from './sharing';

  const props: { id: string } = $props();
  // The note is stored as the dialog closes, when its property is gone.
  const id = untrack(() => props.id);

  const choice = { ...EVERY, quote: id };
  const star = $derived(quotes.all.stars.find(({ quote }) => quote === id));
  const list = $derived(quotes.all.lists.find((list) => list.id === star?.list));
  const lists = $derived(
    quotes.all.lists.map((other) => ({
      label: listName(other),
      checked: other === list,
      select: () => other !== list && void quotes.edit({ kind: 'move', quote: id, list: other.id, before: null }),
    })),
  );

  const job = new Job('quotes');
  let shown = $state.raw<ShownQuote>();
  $effect(() => {
    const asked = [choice, t.quotes.wording] as const;
    void job.run((ticket) => api.findQuotes(ticket, ...asked)).then((found) => (shown = found?.[0]));
  });
  $effect(() => {
    if (!star) dialogs.close();
  });
</script>

{#if star && list && shown}
  <Dialog title={t.quotes.isKept} width={520} onclose={dialogs.close}>
    <div class="quote" data-testid="quote-dialog">
      <QuoteWords quote={shown} />
      <div class="row">
        <Marks quote={id} chosen={star.mark} />
        {#if lists.length > 1}<Menu label={t.quotes.moveTo} text={listName(list)} items={lists} align="end" />{/if}
      </div>
      <Note quote={id} note={star.note} />
    </div>
    {#snippet footer()}
      <button class="button remove" data-testid="unstar" onclick={() => quotes.delete(id, t.quotes.removed)}>
        <StarOff />{t.quotes.remove}
      </button>
      <button class="button outline" onclick={() => copyQuotes(choice)}><Copy />{t.quotes.copyOne}</button>
      <button class="button primary" data-testid="quote-done" onclick={dialogs.close}>{t.quotes.done}</button>
    {/snippet}
  </Dialog>
{/if}

<style>
  .quote {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }

  .row {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }

  .remove {
    margin-inline: calc(-1 * var(--space-2)) auto;
    color: var(--text-muted);
  }
</style>
