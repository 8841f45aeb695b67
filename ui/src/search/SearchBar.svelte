<!-- The top of the window: the workspace, the search box and its filters. -->
<script lang="ts">
  import { untrack } from 'svelte';

  import QuotesButton from '../quotes/QuotesButton.svelte';
  import SettingsButtons from '../settings/SettingsButtons.svelte';
  import { voices } from '../stores/voices.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import WorkspaceMenu from '../workspace/WorkspaceMenu.svelte';
  import AddCondition from './AddCondition.svelte';
  import CompanionFilter from './CompanionFilter.svelte';
  import ConditionChips from './ConditionChips.svelte';
  import DateFilter from './DateFilter.svelte';
  import FileTypeFilter from './FileTypeFilter.svelte';
  import MoreOptions from './MoreOptions.svelte';
  import SearchBox from './SearchBox.svelte';
  import SpeakerFilter from './SpeakerFilter.svelte';

  voices.reset();
  const loaded = $derived(workspace.progress?.done === true);
  $effect(() => {
    void workspace.changes;
    if (loaded) untrack(voices.refresh);
  });
</script>

<div class="bar">
  <div class="workspace"><WorkspaceMenu /></div>
  <div class="search" role="search">
    <SearchBox />
    <div class="filters">
      <!-- It appears once the files are read. Here it takes its room from the box, and no other filter moves. -->
      <CompanionFilter />
      <AddCondition />
      <FileTypeFilter />
      <DateFilter />
      <SpeakerFilter />
      <MoreOptions />
    </div>
  </div>
  <div class="end"><QuotesButton /><SettingsButtons /></div>
</div>
<ConditionChips />

<style>
  .bar {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-2) var(--space-1);
  }

  .workspace,
  .end,
  .filters {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    height: 32px;
  }

  .workspace :global(.button) {
    max-width: clamp(120px, 16vw, 240px);
    font-weight: 600;
  }

  /* It never wraps, or the window would jump when the companions are found. */
  .search {
    display: flex;
    flex: 1;
    gap: var(--space-2);
    min-width: 0;
  }

  .filters,
  .filters :global(.button) {
    flex: 0 1 auto;
    min-width: 0;
  }

  @media (width < 1024px) {
    .filters :global(.button) {
      padding: 0 6px;
    }

    .filters :global(.caret) {
      display: none;
    }
  }

  .end {
    position: relative;
    padding-inline-start: var(--space-2);
  }

  .end::before {
    position: absolute;
    inset: 8px auto 8px 0;
    border-inline-start: 1px solid var(--border-strong);
    content: '';
  }
</style>
