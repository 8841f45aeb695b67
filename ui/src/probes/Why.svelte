<!-- The user picks the line that a probe should have recalled, and sees how far that line got. -->
<script lang="ts">
  import { api } from '../api';
  import { typed } from '../controls/ime';
  import { Answered } from '../memory/answer.svelte';
  import Waiting from '../memory/Waiting.svelte';
  import { nameOf } from '../paths';
  import BriefItem from '../reader/items/BriefItem.svelte';
  import { t } from '../text';
  import type { Listed } from '../types/Listed';
  import type { ProbePlace } from '../types/ProbePlace';
  import Journey from './Journey.svelte';

  let { probe, question }: { probe: ProbePlace; question: string } = $props();

  let words = $state('');
  let line = $state.raw<Listed | null>(null);

  const suggested = new Answered('expected', () => words.trim() || question, api.expectedLines);
</script>

<div class="why" data-testid="why-panel">
  {#if line}
    <Journey {probe} {line} onleave={() => (line = null)} />
  {:else}
    <div class="top">
      <h4>{t.probes.pick}</h4>
      <input
        class="field"
        aria-label={t.probes.otherWords}
        placeholder={t.probes.otherWords}
        spellcheck="false"
        value={words}
        data-testid="other-words"
        {@attach typed((text) => (words = text))}
      />
    </div>
    <Waiting job={suggested.job} answered={suggested.last !== null} />
    {#each suggested.last?.answer ?? [] as listed (`${listed.path} ${listed.item.id}`)}
      <button class="line" title={listed.path} data-testid="expected-line" onclick={() => (line = listed)}>
        <BriefItem item={listed.item} path={listed.path} />
        <span class="badge">{nameOf(listed.path).split(/[^a-z\d]/i, 1)}</span>
      </button>
    {:else}
      {#if suggested.last}<p class="muted">{t.probes.noLines}</p>{/if}
    {/each}
  {/if}
</div>

<style>
  .why {
    padding: var(--space-2) var(--space-3) 10px;
    border-top: 1px solid var(--border);
    background: var(--surface-side);
  }

  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-1) var(--space-3);
    padding-bottom: var(--space-1);
  }

  h4 {
    margin: 0;
    font-weight: 600;
  }

  input {
    width: 230px;
    max-width: 100%;
  }

  .line {
    display: flex;
    align-items: baseline;
    gap: var(--space-2);
    width: calc(100% + 2 * var(--space-2));
    margin-inline: calc(-1 * var(--space-2));
    padding: 3px var(--space-2);
    border-radius: var(--radius);
  }

  .line:hover {
    background: var(--hover);
  }
</style>
