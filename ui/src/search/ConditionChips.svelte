<!-- The search's conditions, and the folder that it is held to, as removable chips. -->
<script lang="ts">
  import Chip from '../controls/Chip.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { type Condition, CONDITIONS } from './filters';
  import { tabOf } from './tabs';

  const terms = $derived(search.request.terms);
  const folder = $derived(tabOf(search.request).folder === null ? search.request.folder : null);
  const conditions = $derived(CONDITIONS.flatMap((kind) => terms[kind].map((text, at) => ({ kind, text, at }))));
  const filtered = $derived(
    conditions.length > 0 || [search.request.date_from, search.request.date_to, search.request.speaker].some(Boolean),
  );
  const waiting = $derived(filtered && !search.active);

  /** The number that `Part.term` gives this condition. What a line must not have is never highlighted. */
  function termOf(kind: Condition, at: number) {
    return { any_of: 1 + at, all_of: 1 + terms.any_of.length + at, none_of: undefined }[kind];
  }
</script>

{#if folder !== null || conditions.length > 0 || waiting}
  <div class="chips">
    {#if folder !== null}
      <Chip prefix={t.search.inFolder} text={folder} onremove={() => search.change({ folder: null })} />
    {/if}
    {#each conditions as { kind, text, at } (`${kind} ${at}`)}
      <Chip
        prefix={t.search.conditions[kind]}
        {text}
        term={termOf(kind, at)}
        onremove={() => search.changeTerms({ [kind]: terms[kind].filter((_, i) => i !== at) })}
      />
    {/each}
    {#if waiting}<span class="muted small">{t.search.typeToApply}</span>{/if}
  </div>
{/if}

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    max-height: 92px;
    padding: var(--space-1) var(--space-4) 2px;
    overflow: auto;
  }
</style>
