<!-- A word with its number and its small trend. It leads to exactly the matches that were counted. -->
<script lang="ts">
  import { search } from '../stores/search.svelte';
  import { count } from '../text';
  import type { Topic } from '../types/Topic';

  let { topic, hint }: { topic: Topic; hint: string } = $props();

  const [WIDTH, HEIGHT] = [36, 14];

  const bars = $derived.by(() => {
    const [tallest, slot] = [Math.max(...topic.trend), WIDTH / topic.trend.length];
    const bar = (n: number, part: number) => {
      const height = n === 0 ? 0.5 : Math.max((n / tallest) * HEIGHT, 2);
      return ['M', part * slot, HEIGHT, 'v', -height, 'h', slot - 1, 'v', height, 'z'];
    };
    return topic.trend.flatMap(bar).join(' ');
  });
</script>

<button title={hint} data-testid="topic" data-word={topic.word} onclick={() => search.follow(topic.request)}>
  <span class="truncate">{topic.word}</span>
  <span class="count small muted number">{count(topic.mentions)}</span>
  {#if topic.trend.some((n) => n > 0)}<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">
      <path d={bars} />
    </svg>{/if}
</button>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    min-width: 0;
    height: 26px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--surface-side);
  }

  button:hover {
    background: var(--selected);
  }

  .count {
    flex: 1 0 auto;
  }

  svg {
    flex: none;
    width: 36px;
    height: 14px;
    fill: var(--accent);
    opacity: 0.7;
  }
</style>
