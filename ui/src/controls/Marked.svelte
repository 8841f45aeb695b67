<!-- Text with its matches highlighted, each term in its own colour. -->
<script lang="ts" module>
  const COLOURS = 6;

  /** The value of `data-term` for a term. The first colour is the query's alone; conditions take turns at the rest. */
  export function colourOf(term: number): number {
    return term === 0 ? 0 : ((term - 1) % (COLOURS - 1)) + 1;
  }
</script>

<script lang="ts">
  import type { Part } from '../types/Part';

  let { parts }: { parts: Part[] } = $props();
</script>

<!-- prettier-ignore -->
{#each parts as { text, term }, i (i)}{#if term === null}{text}{:else}<mark data-term={colourOf(term)}>{text}</mark>{/if}{/each}
