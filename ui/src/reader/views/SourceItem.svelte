<!-- A line as the file has it, or a slice of a very long one. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Part } from '../../types/Part';
  import type { Token } from './syntax';

  interface Props {
    source: { text: Part[]; broken: boolean };
    /** A line's later slices have no number. */
    line: number | null;
    /** In a chat, a line that nobody says. */
    aside: boolean;
    /** It is the first of some malformed lines. */
    breaks: boolean;
    tokens: Token[] | undefined;
  }

  let { source, line, aside, breaks, tokens }: Props = $props();
</script>

<!-- The number is drawn by the style, so that it is never part of a selection. -->
<div class={['source', { aside, broken: source.broken }]} data-number={line}>
  <div class="text">
    {#if breaks}<span class="badge">{t.results.broken}</span>{/if}{#if tokens?.length}
      {#each tokens as { kind, parts }, i (i)}<span class={kind}><Marked {parts} /></span>{/each}
    {:else if source.text.length > 0}<Marked parts={source.text} />{:else}<br />{/if}
  </div>
</div>

<style>
  .source {
    display: flex;
    gap: var(--space-3);
    padding-inline: var(--space-2) var(--space-3);
    font: var(--size-ui) / 22px var(--font-mono);
  }

  .source::before {
    flex: none;
    width: calc(max(var(--digits), 2) * 1ch);
    color: var(--text-muted);
    font-size: var(--size-small);
    text-align: end;
    content: attr(data-number);
  }

  .text {
    flex: 1;
    min-width: 0;
    white-space: pre-wrap;
    tab-size: 4;
  }

  .broken {
    background: var(--warning-soft);
  }

  .badge {
    margin-inline-end: var(--space-2);
    font-family: var(--font);
  }

  .aside {
    padding-inline: var(--space-4);
    color: var(--text-muted);
    font: var(--size-small) / 20px var(--font);
  }

  .aside::before {
    display: none;
  }

  .keyword {
    color: var(--danger);
  }

  .string {
    color: var(--success);
  }

  .comment {
    color: var(--text-muted);
  }

  .value {
    color: var(--warning);
  }

  .name {
    color: var(--accent);
  }
</style>
