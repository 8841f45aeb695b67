<!-- What a card says, in one line: a claim as a sentence, or the words of any other record. -->
<script lang="ts">
  import Marked from '../controls/Marked.svelte';
  import { t } from '../text';
  import type { Card } from '../types/Card';
  import { plain, worded } from './words';

  let { card }: { card: Card } = $props();
</script>

{#if card.kind === 'claim'}
  <Marked parts={card.subject} />
  <span class="muted" title={plain(card.predicate)}>
    <Marked parts={worded(card.predicate, t.reader.predicates)} />
  </span>
{/if}
<Marked parts={card.text} />
