<!-- What a card says, in one line: a claim as a sentence, or the words of any other record. -->
<script lang="ts">
  import Marked from '../../controls/Marked.svelte';
  import { t } from '../../text';
  import type { Card } from '../../types/Card';
  import { worded } from '../words';

  let { card }: { card: Card } = $props();
</script>

{#if card.kind === 'claim'}
  <span data-words><Marked parts={card.subject} /></span>
  <span class="muted"><Marked parts={worded(card.predicate, t.reader.predicates)} /></span>
{/if}
<span data-words><Marked parts={card.text} /></span>
