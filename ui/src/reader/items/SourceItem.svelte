<!-- A line as the file has it. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Item } from '../../types/Item';
  import type { Unit } from '../../types/Unit';
  import type { BodyOf } from '../views/entries';
  import type { Token } from '../views/syntax';
  import ItemExtras from './ItemExtras.svelte';

  interface Props {
    item: Item;
    source: BodyOf<'source'>;
    path: string;
    unit: Unit;
    /** It is the first of some malformed lines. */
    breaks: boolean;
    tokens: Token[] | undefined;
  }

  let { item, source, path, unit, breaks, tokens }: Props = $props();
</script>

<!-- The number is drawn by the style, so that it is never part of a selection. -->
<div class={{ source: unit === 'line' || source.broken, broken: source.broken }} data-number={item.line}>
  <div class="text">
    {#if breaks}<span class="badge">{t.reader.broken}</span>{/if}<span data-words>
      {#if tokens?.length}{#each tokens as { kind, parts }, i (i)}<span class={kind}>
            <Marked {parts} />
          </span>{/each}{:else}<Marked parts={source.text} />{/if}
    </span><ItemExtras {item} {path} {unit} />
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
  }

  :not(.source) > .text {
    line-height: 1.8;
  }

  [data-words] {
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
