<!-- What is wrong with a record, wherever it is drawn. On a whole card, each finding and an entity lead to their page. -->
<script lang="ts">
  import { memory } from '../stores/memory.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import type { Card } from '../types/Card';
  import type { Flag } from '../types/Flag';
  import { askForFlags } from './flags';

  let { card, path, number, brief }: { card: Card; path: string; number: number; brief: boolean } = $props();

  const id = $derived(card.ids.find(([name]) => name === 'id')?.[1] ?? null);
  const kind = $derived(card.kind);
  let flags = $state.raw<Flag[]>([]);

  $effect(() => {
    void workspace.changes;
    if (kind === 'entity') return void (flags = []);
    return askForFlags({ path, number, claim_id: kind === 'claim' ? id : null }, (found) => (flags = found));
  });
</script>

{#each flags as flag (flag.kind)}
  {const { name, why } = $derived(t.memory.findings[flag.kind])}
  {#if brief}
    <span class="badge" title={why} data-testid="flag">{name}</span>
  {:else}
    <button class="badge" title={why} data-testid="flag" onclick={() => memory.show({ view: 'findings', ...flag })}>
      {name} ›
    </button>
  {/if}
{/each}
{#if kind === 'entity' && id !== null && !brief}
  <button class="link" data-testid="entity-link" onclick={() => memory.show({ view: 'entity', id })}>
    {t.memory.allAbout}
  </button>
{/if}

<style>
  .badge {
    display: inline-block;
    margin-inline-start: var(--space-1);
    background: var(--warning-soft);
    color: var(--warning);
  }

  button.badge:hover {
    text-decoration: underline;
  }

  .link {
    margin-inline-start: var(--space-2);
    font-size: var(--size-ui);
    font-weight: 400;
  }
</style>
