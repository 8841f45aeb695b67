<!-- One list of names that are left out or kept private, to add to, take from or reset. -->
<script lang="ts">
  import X from 'icon:x.svelte';

  import { entered } from '../controls/ime';
  import { notices } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { count, t } from '../text';
  import type { RuleEdits } from '../types/RuleEdits';
  import type { RuleList } from '../types/RuleList';
  import type { SettingsChange } from '../types/SettingsChange';
  import { singleClicks } from '../window/clicks';
  import SettingRow from './SettingRow.svelte';

  /** `covered` is the number of files for each entry, once they have been counted. */
  let { list, covered }: { list: RuleList; covered: Record<string, number> | undefined } = $props();

  let text = $state('');
  /** What was last taken away, and the list as it was. */
  let taken = $state.raw<{ said: string; edits: RuleEdits } | null>(null);
  const words = $derived(t.settings.rules[list]);
  const edits = $derived(settings.current.rules[list]);
  const builtIn = $derived((settings.builtIn[list] ?? []).filter((entry) => !edits.removed.includes(entry)));

  function store(change: SettingsChange, said?: string) {
    taken = said === undefined ? null : { said, edits };
    workspace.readWith(change).catch(notices.fail);
  }

  function add() {
    if (text.trim() !== '') store({ kind: 'rule', list, entry: text, listed: true });
    text = '';
  }
</script>

{#snippet chip(entry: string, own: boolean)}
  {const files = $derived(covered && Object.hasOwn(covered, entry) ? covered[entry] : undefined)}
  <span
    class={['entry', { own, idle: own && files === 0 }]}
    title={files === undefined ? entry : `${entry}\n${t.settings.covers(files)}`}
    data-testid="rule"
  >
    <span class="truncate"><bdi>{entry}</bdi></span>
    {#if files !== undefined && (own || files > 0)}
      <span class="files small number">{own ? t.settings.covers(files) : count(files)}</span>
    {/if}
    <button
      aria-label={t.common.remove(entry)}
      onclick={() => store({ kind: 'rule', list, entry, listed: false }, t.settings.removed(entry))}
    >
      <X />
    </button>
  </span>
{/snippet}

<SettingRow name={words.name} detail={words.detail}>
  {#if edits.added.length + edits.removed.length > 0}
    <button
      class="button outline"
      data-testid="reset-{list}"
      onclick={() => store({ kind: 'rules', list, edits: { added: [], removed: [] } }, t.settings.wasReset)}
    >
      {t.settings.reset}
    </button>
  {/if}
  {#snippet below()}
    <div class="names" data-testid={list} {@attach singleClicks}>
      {#each builtIn as entry (entry)}{@render chip(entry, false)}{/each}
      {#each edits.added as entry, at (at)}{@render chip(entry, true)}{/each}
      <input
        class="field"
        aria-label={t.settings.addTo(words.name)}
        placeholder={t.settings.addPlaceholder}
        spellcheck="false"
        bind:value={text}
        onblur={add}
        {@attach entered(add)}
      />
    </div>
    {#if taken}
      {const { said, edits } = $derived(taken)}
      <p class="muted small" role="status">
        {said}
        <button class="link" data-testid="undo-{list}" onclick={() => store({ kind: 'rules', list, edits })}>
          {t.settings.undo}
        </button>
      </p>
    {/if}
  {/snippet}
</SettingRow>

<style>
  .names {
    --control-height: 24px;

    display: flex;
    flex-wrap: wrap;
    gap: 6px;
  }

  input {
    flex: 1;
    min-width: 210px;
    padding: 0 10px;
    border-radius: 12px;
  }

  .entry {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
    height: 24px;
    padding-inline-start: 10px;
    border-radius: 12px;
    background: var(--surface-sunken);
    white-space: nowrap;
  }

  .own {
    background: var(--accent-soft);
  }

  /* The end of a long path tells more than its start. */
  .truncate {
    direction: rtl;
  }

  .files {
    color: var(--text-muted);
  }

  .idle .files {
    color: var(--danger);
  }

  .entry button {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-inline-start: -4px;
    border-radius: 50%;
  }

  .entry button:hover {
    background: var(--hover);
  }

  .entry :global(svg) {
    width: 12px;
    height: 12px;
  }

  p {
    overflow-wrap: anywhere;
  }
</style>
