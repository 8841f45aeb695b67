<!-- A small removable label, such as a condition of the search. -->
<script lang="ts">
  import X from 'icon:x.svelte';

  import { t } from '../text';
  import { colourOf } from './Marked.svelte';

  interface Props {
    text: string;
    /** A quieter word before the text. */
    prefix?: string | undefined;
    /** Gives it the highlight colour of this term. */
    term?: number | undefined;
    warning?: boolean;
    onremove: (event: Event) => void;
  }

  let { text, prefix, term, warning = false, onremove }: Props = $props();
</script>

<span class={['chip', { coloured: term !== undefined, warning }]} data-testid="chip" data-term={term && colourOf(term)}>
  {#if prefix}<span class="small">{prefix}</span>{/if}
  <span class="text truncate" title={text}>{text}</span>
  <button type="button" aria-label={t.common.remove(text)} onclick={onremove}><X /></button>
</span>

<style>
  .chip {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    max-width: 360px;
    height: 24px;
    padding-inline-start: 10px;
    border-radius: 12px;
    background: var(--surface-sunken);
    box-shadow: inset 0 0 0 1px var(--hover);
    white-space: nowrap;
  }

  .coloured {
    background: var(--term, var(--term-0));
  }

  .warning {
    max-width: 100%;
    background: var(--danger-soft);
    color: var(--danger);
  }

  .small + .text {
    font-weight: 600;
  }

  button {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-inline-start: -4px;
    border-radius: 50%;
  }

  button:hover {
    background: var(--hover);
  }

  button :global(svg) {
    width: 12px;
    height: 12px;
  }
</style>
