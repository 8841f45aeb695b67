<!-- The search's conditions, and whatever else narrows it and has no control of its own, as removable chips. -->
<script lang="ts">
  import { tick } from 'svelte';

  import Chip from '../controls/Chip.svelte';
  import { search } from '../stores/search.svelte';
  import { voices } from '../stores/voices.svelte';
  import { t } from '../text';
  import { refusedEnds } from './dates.svelte';
  import { type Condition, CONDITIONS, limitsOf } from './filters';
  import { tabOf } from './tabs';

  let row = $state<HTMLElement>();
  const terms = $derived(search.request.terms);
  const folder = $derived(tabOf(search.request).folder === null ? search.request.folder : null);
  const conditions = $derived(CONDITIONS.flatMap((kind) => terms[kind].map((text, at) => ({ kind, text, at }))));
  const inMenu = $derived(voices.all.companions.length > 1 && Boolean(search.request.fields.companion));
  const limits = $derived(limitsOf(search.request).filter(({ key }) => !(key === 'companion' && inMenu)));
  const waiting = $derived(conditions.length > 0 && !search.active);

  /** The number that `Part.term` gives this condition. What a line must not have is never highlighted. */
  function termOf(kind: Condition, at: number) {
    return { any_of: 1 + at, all_of: 1 + terms.any_of.length + at, none_of: undefined }[kind];
  }

  const buttons = () => Array.from(row?.querySelectorAll('button') ?? []);

  /** Hands the focus on to the chip that takes this one's place, or else to the box. */
  async function remove({ currentTarget }: Event, change: () => void) {
    const at = buttons().findIndex((button) => button === currentTarget);
    change();
    await tick();
    (buttons()[at] ?? buttons().at(-1) ?? document.getElementById('query'))?.focus();
  }
</script>

{#if folder !== null || conditions.length + limits.length + refusedEnds.size > 0}
  <div class="chips" bind:this={row}>
    {#each refusedEnds as end (end)}
      <Chip
        warning
        text={t.search.dateRefused[end]}
        onremove={(event) => remove(event, () => refusedEnds.delete(end))}
      />
    {/each}
    {#if folder !== null}
      <Chip
        prefix={t.search.inFolder}
        text={folder}
        onremove={(event) => remove(event, () => search.change({ folder: null }))}
      />
    {/if}
    {#each conditions as { kind, text, at } (`${kind} ${at}`)}
      <Chip
        prefix={t.search.conditions[kind]}
        {text}
        term={termOf(kind, at)}
        onremove={(event) =>
          remove(event, () => search.changeTerms({ [kind]: terms[kind].filter((_, i) => i !== at) }))}
      />
    {/each}
    {#each limits as { key, prefix, text, without } (key)}
      <Chip {prefix} {text} onremove={(event) => remove(event, () => search.change(without))} />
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
