<!-- One line of Markdown. All of it is text: a link is never an address that the page could go to. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Prose } from '../../types/Prose';
  import type { Run } from '../../types/Run';
  import { follow } from '../actions';

  let { prose, path }: { prose: Prose; path: string } = $props();
</script>

<!-- prettier-ignore -->
{#snippet words(runs: Run[])}{#each runs as { text, styles, link }, i (i)}{#if link}<span
  class={['link', styles]}
  role="link"
  tabindex="0"
  title={link.to === 'address' ? t.reader.copyAddress(link.address) : undefined}
  onclick={() => follow(path, link)}
  onkeydown={({ key }) => key === 'Enter' && follow(path, link)}
><Marked parts={text} /></span>{:else}<span
  class={styles}
  title={styles.includes('picture') ? t.reader.picture : undefined}
><Marked parts={text} /></span>{/if}{/each}{/snippet}

{#if prose.block === 'row' || prose.block === 'head_row'}
  {#each prose.cells as cell, i (i)}
    <div class={['cell', { strong: prose.block === 'head_row' }]}>{@render words(cell)}</div>
  {/each}
{:else if prose.block !== 'head_rule'}
  <div
    class={['line', { quoted: prose.quoted }]}
    role={prose.block === 'heading' ? 'heading' : undefined}
    aria-level={prose.block === 'heading' ? prose.level : undefined}
    data-block={prose.block}
    data-bullet={prose.bullet}
    style:--indent={Math.min(prose.indent, 8)}
  >
    {@render words(prose.cells.flat())}
  </div>
{/if}

<style>
  .line {
    margin-inline-start: calc(var(--indent) * 22px);
    line-height: 1.8;
    white-space: pre-wrap;
  }

  [data-bullet]::before {
    float: left;
    min-width: 22px;
    margin-inline-start: -22px;
    padding-inline-end: 6px;
    color: var(--text-muted);
    text-align: end;
    content: attr(data-bullet);
  }

  [data-bullet] {
    min-height: 1.8em;
  }

  .quoted {
    padding-inline-start: var(--space-3);
    border-inline-start: 3px solid var(--border-strong);
    color: var(--text-muted);
  }

  [data-block='gap'],
  [data-block='fence'] {
    height: 12px;
  }

  [data-block='heading'] {
    padding-top: var(--space-1);
    font-weight: 600;
  }

  [aria-level='1'] {
    font-size: 20px;
    line-height: 1.6;
  }

  [aria-level='2'] {
    font-size: var(--size-title);
  }

  [data-block='code'],
  [data-block='fence'] {
    padding-inline: var(--space-3);
    background: var(--hover);
  }

  [data-block='code'] {
    min-height: 23px;
    font: var(--size-ui) / 23px var(--font-mono);
  }

  [data-block='html'] {
    color: var(--text-muted);
    font: var(--size-small) / 20px var(--font-mono);
  }

  [data-block='rule'] {
    height: 13px;
    background: linear-gradient(var(--border) 0 0) center / 100% 1px no-repeat;
  }

  .cell {
    display: table-cell;
    min-width: 4.5em;
    padding: var(--space-1) 10px;
    border: 1px solid var(--border);
    font-size: var(--size-ui);
  }

  .link {
    text-decoration: underline;
    text-underline-offset: 3px;
    cursor: pointer;
  }

  .strong {
    font-weight: 600;
  }

  .emphasis {
    font-style: italic;
  }

  .struck {
    text-decoration: line-through;
  }

  .code,
  .picture {
    padding: 1px var(--space-1);
    border-radius: 4px;
    background: var(--hover);
  }

  .code {
    font: 0.9em var(--font-mono);
  }

  .picture::before {
    content: '🖼 ';
  }
</style>
