<!-- One list of names that are left out or kept private, to add to, take from or reset. -->
<script lang="ts">
  import { asError } from '../api';
  import Chip from '../controls/Chip.svelte';
  import { entered } from '../controls/ime';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import type { CoreError } from '../types/CoreError';
  import type { Rules } from '../types/Rules';
  import SettingRow from './SettingRow.svelte';

  let { list }: { list: keyof Rules } = $props();

  let text = $state('');
  let error = $state.raw<CoreError | null>(null);
  const words = $derived(t.settings.rules[list]);
  const rules = $derived(settings.current.rules ?? settings.defaultRules);
  const names = $derived(rules[list]);
  const changed = $derived(names.join('\n') !== settings.defaultRules[list].join('\n'));

  async function store(names: string[]) {
    error = await workspace.readWith({ kind: 'rules', rules: { ...rules, [list]: names } }).then(() => null, asError);
  }

  async function add() {
    const name = text.trim();
    if (name === '') return;
    await store(names.includes(name) ? names : [...names, name]);
    if (!error && text.trim() === name) text = '';
  }
</script>

<SettingRow name={words.name} detail={words.detail}>
  {#if changed}
    <button class="button outline" data-testid="reset-{list}" onclick={() => store(settings.defaultRules[list])}>
      {t.settings.reset}
    </button>
  {/if}
  {#snippet below()}
    <div class="names" data-testid={list}>
      {#each names as name, at (at)}
        <Chip text={name} onremove={() => store(names.filter((_, i) => i !== at))} />
      {/each}
      <input
        class="field"
        aria-label={t.settings.addTo(words.name)}
        aria-invalid={error !== null}
        placeholder={t.settings.addPlaceholder}
        spellcheck="false"
        bind:value={text}
        oninput={() => (error = null)}
        onblur={add}
        {@attach entered(add)}
      />
    </div>
    {#if error}<p class="small" role="alert">{errorText(error)}</p>{/if}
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
    width: 150px;
    padding: 0 10px;
    border-radius: 12px;
  }

  p {
    color: var(--danger);
  }
</style>
