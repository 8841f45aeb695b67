<!-- Words with their styles and matches. All of it is text: a link is never an address that the page could go to. -->
<script lang="ts">
  import { colourOf } from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { StyledPart } from '../../types/StyledPart';
  import { follow } from '../actions';

  /** Links are followed from the file at `from`. Without it they are only words. */
  let { parts, from }: { parts: StyledPart[]; from?: string } = $props();
</script>

<!-- prettier-ignore -->
{#snippet marked({ text, term }: StyledPart)}{#if term === null}{text}{:else}<mark data-term={colourOf(term)}>{text}</mark>{/if}{/snippet}

<!-- prettier-ignore -->
{#each parts as part, i (i)}{#if part.link && from !== undefined}{const link = $derived(part.link)}<span
  class={['link', part.looks]}
  role="link"
  tabindex="0"
  title={link.to === 'address' ? t.reader.copyAddress(link.target) : undefined}
  onclick={() => getSelection()?.isCollapsed !== false && follow(from, link)}
  onkeydown={({ key }) => key === 'Enter' && follow(from, link)}
>{@render marked(part)}</span>{:else if part.looks.length > 0}<span class={part.looks}>{@render marked(part)}</span>{:else}{@render marked(part)}{/if}{/each}

<style>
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

  .code {
    padding: 1px var(--space-1);
    border-radius: 4px;
    background: var(--hover);
    font: 0.9em var(--font-mono);
  }

  .picture {
    color: var(--text-muted);
    font-size: var(--size-ui);
  }

  .picture::before {
    content: '🖼 ';
  }
</style>
