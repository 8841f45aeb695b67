<!-- The options that few searches need: how strictly to match, and how the query is read. -->
<script lang="ts">
  import Popover from '../controls/Popover.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { SWITCHES } from './filters';

  const MODES = ['auto', 'text', 'regex'] as const;

  let open = $state(false);
  const terms = $derived(search.request.terms);
  const raw = $derived(search.request.unit === 'line');
  const changed = $derived([...SWITCHES.map((name) => terms[name]), raw, terms.mode !== 'auto'].filter(Boolean).length);

  function showExamples() {
    open = false;
    dialogs.open({ kind: 'examples' });
  }
</script>

<Popover
  label={t.search.moreOptions}
  text={t.search.more(changed)}
  on={changed > 0}
  align="end"
  testid="more"
  bind:open
>
  <div class="menu">
    {#each SWITCHES as name (name)}
      <label class="menu-item">
        <input
          type="checkbox"
          data-testid={name}
          checked={terms[name]}
          onchange={(event) => search.changeTerms({ [name]: event.currentTarget.checked })}
        />
        <span class="words">
          {t.search.switches[name].label}
          <span class="muted small">{t.search.switches[name].detail}</span>
        </span>
      </label>
    {/each}
    <label class="menu-item">
      <input
        type="checkbox"
        data-testid="raw-text"
        checked={raw}
        onchange={(event) => search.change({ unit: event.currentTarget.checked ? 'line' : 'passage' })}
      />
      <span class="words">
        {t.search.rawText}
        <span class="muted small">{t.search.rawTextExplained}</span>
      </span>
    </label>
    <div class="menu-separator"></div>
    <div class="mode">
      <span class="muted small">{t.search.readAs}</span>
      <Segmented
        label={t.search.readAs}
        options={MODES.map((value) => ({ value, label: t.search.modes[value].label }))}
        value={terms.mode}
        onchange={(mode) => search.changeTerms({ mode })}
      />
      <p class="muted small">{t.search.modes[terms.mode].detail}</p>
    </div>
    <div class="menu-separator"></div>
    <button class="menu-item" data-testid="examples" onclick={showExamples}>{t.search.showExamples}</button>
  </div>
</Popover>

<style>
  .menu {
    width: 330px;
  }

  label {
    align-items: start;
  }

  label:hover {
    background: var(--hover);
  }

  input {
    margin: 3px 0 0;
  }

  .words,
  .mode {
    display: grid;
  }

  .mode {
    gap: 6px;
    padding: var(--space-1) var(--space-2);
  }
</style>
