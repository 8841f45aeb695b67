<!-- What was not read or not checked, and why. -->
<script lang="ts">
  import { t } from '../text';
  import type { Caveat } from '../types/Caveat';
  import { caveatText } from './words';

  let { caveats }: { caveats: Caveat[] } = $props();

  const FEW = 3;
  let all = $state(false);
</script>

{#if caveats.length > 0}
  <ul class="small selectable" data-testid="caveats">
    {#each all ? caveats : caveats.slice(0, FEW) as caveat, i (i)}<li>{caveatText(caveat)}</li>{/each}
    {#if !all && caveats.length > FEW}
      <li><button class="link" onclick={() => (all = true)}>{t.memory.showAll(caveats.length)}</button></li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    margin: 0;
    padding: 6px var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
    color: var(--warning);
    list-style: none;
    overflow-wrap: anywhere;
  }
</style>
