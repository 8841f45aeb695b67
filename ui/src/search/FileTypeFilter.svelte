<!-- Which files are searched and listed: a plain choice, or a pattern. -->
<script lang="ts">
  import { entered, typed } from '../controls/ime';
  import Popover from '../controls/Popover.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';
  import Choice from './Choice.svelte';
  import { FILE_TYPES, fileTypeName } from './filters';

  let open = $state(false);
  const pattern = $derived(search.request.file_pattern);
  const custom = $derived(FILE_TYPES.some((type) => type.pattern === pattern) ? '' : pattern);

  function choose(file_pattern: string) {
    search.change({ file_pattern });
    open = false;
  }
</script>

<Popover label={t.search.fileType} text={fileTypeName(pattern)} on={pattern !== ''} testid="type-filter" bind:open>
  <div class="menu">
    {#each FILE_TYPES as type (type.kind)}
      <Choice
        label={t.search.fileTypes[type.kind]}
        detail={t.search.fileTypeExamples[type.kind]}
        chosen={type.pattern === pattern}
        onclick={() => choose(type.pattern)}
      />
    {/each}
    <div class="menu-separator"></div>
    <label>
      <span class="muted small">{t.search.patternLabel}</span>
      <input
        class="field"
        data-testid="pattern"
        placeholder={t.search.patternPlaceholder}
        spellcheck="false"
        value={custom}
        {@attach typed((file_pattern) => search.change({ file_pattern }))}
        {@attach entered(() => (open = false))}
      />
    </label>
  </div>
</Popover>

<style>
  .menu {
    width: 260px;
  }

  label {
    display: grid;
    gap: var(--space-1);
    padding: var(--space-1) var(--space-2) var(--space-2);
  }
</style>
