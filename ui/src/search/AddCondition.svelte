<!-- Adds an "also has", "or has" or "does not have" term. -->
<script lang="ts">
  import Plus from 'icon:plus.svelte';

  import { entered } from '../controls/ime';
  import Popover from '../controls/Popover.svelte';
  import Segmented from '../controls/Segmented.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import { type Condition, CONDITIONS } from './filters';

  let open = $state(false);
  let kind = $state<Condition>('all_of');
  let text = $state('');
  let input = $state<HTMLInputElement>();

  function add() {
    const term = text.trim();
    if (term === '') return input?.focus();
    const terms = search.request.terms[kind];
    if (!terms.includes(term)) search.changeTerms({ [kind]: [...terms, term] });
    text = '';
    open = false;
  }
</script>

<Popover
  label={t.search.addCondition}
  text={t.search.condition}
  icon={Plus}
  caret={false}
  testid="add-condition"
  bind:open
>
  <div class="panel">
    <!-- The field comes first so that it has the focus; the grid draws it second. -->
    <div class="entry">
      <input
        class="field"
        data-testid="condition-text"
        aria-label={t.search.conditions[kind]}
        placeholder={t.search.conditionPlaceholder}
        spellcheck="false"
        bind:this={input}
        bind:value={text}
        {@attach entered(add)}
      />
      <button class="button primary" data-testid="condition-add" disabled={text.trim() === ''} onclick={add}>
        {t.search.add}
      </button>
    </div>
    <div class="kinds" role="presentation" onpointerup={() => setTimeout(() => input?.focus())} {@attach entered(add)}>
      <Segmented
        label={t.search.condition}
        options={CONDITIONS.map((value) => ({ value, label: t.search.conditions[value] }))}
        value={kind}
        onchange={(value) => (kind = value)}
      />
    </div>
    <p class="muted small">{t.search.conditionHints[kind]}</p>
  </div>
</Popover>

<style>
  .panel {
    display: grid;
    gap: var(--space-2);
    width: 320px;
    padding: var(--space-3);
  }

  .kinds {
    display: grid;
    grid-row: 1;
  }

  .entry {
    display: flex;
    gap: var(--space-2);
  }

  input {
    flex: 1;
  }
</style>
