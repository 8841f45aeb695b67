<!-- All that is known of one entity: its names, its neighbours, its claims both ways, and where it is mentioned. -->
<script lang="ts">
  import { api } from '../api';
  import { nameOf } from '../paths';
  import Listed from '../reader/Listed.svelte';
  import { word } from '../reader/words';
  import { memory, recordsOf } from '../stores/memory.svelte';
  import { search } from '../stores/search.svelte';
  import { count, t } from '../text';
  import type { Listed as Found } from '../types/Listed';
  import { Answered } from './answer.svelte';
  import Neighbours from './Neighbours.svelte';
  import Waiting from './Waiting.svelte';

  let { id }: { id: string } = $props();

  const loaded = new Answered('entity', () => id, api.memoryEntity);
  const claimsBy = (side: 'subject' | 'object') => () => memory.show(recordsOf('claim', { chosen: { [side]: id } }));
</script>

{#snippet list(testid: string, heading: string, [first, total]: [Found[], number], showAll: () => void)}
  {#if total > 0}
    <section data-testid={testid}>
      <h3>
        {heading}
        <span class="muted number">{count(total)}</span>
        {#if total > first.length || testid === 'mentions'}
          <button class="link" data-testid="all-{testid}" onclick={showAll}>{t.memory.showAll(total)}</button>
        {/if}
      </h3>
      {#each first as { path, item }, i (i)}
        {#if testid === 'mentions' && path !== first[i - 1]?.path}
          <p class="file small muted truncate" title={path}>{nameOf(path)}</p>
        {/if}
        <Listed {item} place={{ path, traced: testid !== 'mentions' }} testid="entity-item" />
      {/each}
    </section>
  {/if}
{/snippet}

<Waiting job={loaded.job} answered={loaded.last !== null} />
{#if loaded.last}
  {const page = $derived(loaded.last.answer)}
  {const [name = '', ...aliases] = $derived(page.names)}
  <div class="controls selectable" data-testid="entity-names">
    <h2>{name}</h2>
    {#if page.entity_type}<span class="badge">{word(page.entity_type, t.reader.entityTypes)}</span>{/if}
    {#if aliases.length > 0}<span class="muted">{t.memory.alsoCalled(aliases)}</span>{/if}
  </div>
  {#if page.neighbours[1] > 0}<Neighbours {name} neighbours={page.neighbours[0]} total={page.neighbours[1]} />{/if}
  {@render list('as-subject', t.memory.asSubject(name), page.as_subject, claimsBy('subject'))}
  {@render list('as-object', t.memory.asObject(name), page.as_object, claimsBy('object'))}
  {@render list('mentions', t.memory.mentions, page.mentions, () => search.follow(page.request))}
{/if}

<style>
  h3 {
    display: flex;
    gap: var(--space-2);
    margin-bottom: var(--space-1);
    padding: var(--space-1) var(--space-2);
    border-bottom: 1px solid var(--border);
    font-size: inherit;
    font-weight: 600;
  }

  h3 > * {
    flex: none;
    font-weight: 400;
  }

  h3 button {
    margin-inline-start: auto;
  }

  .file {
    padding: 6px var(--space-2) 0;
  }
</style>
