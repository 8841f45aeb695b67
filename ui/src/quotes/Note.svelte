<!-- A quote's note, which is stored while it is typed. It grows with its text. -->
<script lang="ts">
  import { onDestroy } from 'svelte';

  import { quotes } from '../stores/quotes.svelte';
  import { t } from '../text';

  const PAUSE_MS = 400;

  let { quote, note, quiet = false }: { quote: string; note: string; quiet?: boolean } = $props();

  /** What was typed, which a stored note that is a moment older must not replace. */
  let draft = $state<string | null>(null);
  let unstored: (() => void) | null = null;
  let timer = 0;

  function type(text: string) {
    const edit = { kind: 'note', quote, note: text } as const;
    draft = text;
    unstored = () => void quotes.edit(edit);
    clearTimeout(timer);
    timer = window.setTimeout(store, PAUSE_MS);
  }

  function store() {
    unstored?.();
    unstored = null;
  }

  let field = $state<HTMLTextAreaElement>();
  $effect(() => {
    if (note === draft?.trim() && document.activeElement !== field) draft = null;
  });

  function leave() {
    store();
    if (note === draft?.trim()) draft = null;
  }

  onDestroy(store);
</script>

<div class={['note', { quiet }]} data-text="{draft ?? note} ">
  <textarea
    class="field"
    rows={quiet ? 1 : 3}
    placeholder={t.quotes.addNote}
    aria-label={t.quotes.note}
    data-testid="quote-note"
    bind:this={field}
    bind:value={() => draft ?? note, type}
    onblur={leave}></textarea>
</div>

<style>
  .note {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }

  textarea,
  .note::after {
    grid-area: 1 / 1;
    overflow: hidden;
    overflow-wrap: anywhere;
    resize: none;
  }

  .note::after {
    padding: 4px calc(var(--space-2) + 1px);
    content: attr(data-text);
    visibility: hidden;
    white-space: pre-wrap;
  }

  .quiet textarea:not(:hover, :focus) {
    border-color: transparent;
    background: var(--surface-side);
  }

  .quiet textarea:placeholder-shown:not(:hover, :focus) {
    background: none;
  }
</style>
