<!-- The middle pane while there is a query or a filter: the totals, then the matches, their analysis, or why there are none. -->
<script lang="ts">
  import CircleStop from 'icon:circle-stop.svelte';

  import { choices } from '../analysis/choices.svelte';
  import Timeline from '../analysis/Timeline.svelte';
  import Banner from '../controls/Banner.svelte';
  import Message from '../controls/Message.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import MeaningHeader from '../recall/MeaningHeader.svelte';
  import Ranked from '../recall/Ranked.svelte';
  import Results from '../results/Results.svelte';
  import { search } from '../stores/search.svelte';
  import { errorText, t } from '../text';
  import LeftOut from './LeftOut.svelte';
  import MatchingNames from './MatchingNames.svelte';
  import NoMatches from './NoMatches.svelte';
  import ResultsHeader from './ResultsHeader.svelte';

  const answer = $derived(search.answer);
</script>

{#if search.error}<Banner tone="danger" text={errorText(search.error)} testid="search-error" />{/if}

{#if search.stopped}
  <Message icon={CircleStop} title={t.search.stopped} detail={t.search.stoppedDetail} testid="stopped">
    <button class="button outline" onclick={() => search.run()}>{t.search.searchAgain}</button>
  </Message>
{:else if answer}
  {const { summary } = $derived(answer)}
  <div
    class={['answer', { outdated: search.error !== null || search.job.slow }]}
    inert={search.error !== null}
    data-testid="answer"
    data-query={answer.ask.request.terms.query}
    data-total={summary.total}
    aria-busy={search.job.busy}
  >
    {#if search.byMeaning}<MeaningHeader />{:else}<ResultsHeader {summary} />{/if}
    {#if summary.first_line_only}<Banner text={t.search.firstLineOnly} />{/if}
    {#if summary.regex_dropped}<Banner tone="warning" text={t.search.regexDropped} />{/if}
    {#if summary.documents_pending > 0}
      <Banner text={t.search.documentsPending(summary.documents_pending)} testid="documents-pending" />
    {/if}
    {#if search.byMeaning}
      <Ranked request={search.request} />
    {:else if search.view === 'analysis' && (summary.total > 0 || choices.compared.length > 0)}
      <LeftOut {answer} />
      {#await import('../analysis/Analysis.svelte') then { default: Analysis }}<Analysis />{/await}
    {:else}
      <!-- What comes and goes with a filter lies below the timeline, which must stay under the pointer. -->
      {#if summary.total > 0}<Timeline />{/if}
      {#if summary.total > 0 && summary.query === ''}
        {#await import('../topics/ListTopics.svelte') then { default: ListTopics }}<ListTopics
            request={answer.ask.request}
          />{/await}
      {/if}
      <LeftOut {answer} />
      {#if answer.names.total > 0 && summary.query !== ''}<MatchingNames names={answer.names} />{/if}
      {#if summary.total === 0}
        <NoMatches {answer} />
      {:else}
        <Results />
      {/if}
    {/if}
  </div>
{/if}

{#if search.job.slow}
  <div class="working" data-testid="searching">
    <span>{t.search.searching}</span>
    <ProgressBar label={t.search.searching} />
    <button class="button outline" onclick={() => search.stop()}>{t.search.stop}</button>
  </div>
{/if}

<style>
  .answer {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  .outdated {
    opacity: 0.45;
  }

  .working {
    position: absolute;
    z-index: 4;
    top: 56px;
    left: calc(50% - 124px);
    display: flex;
    align-items: center;
    gap: var(--space-3);
    width: 248px;
    padding: var(--space-2) var(--space-2) var(--space-2) 14px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    box-shadow: var(--shadow);
    white-space: nowrap;
  }
</style>
