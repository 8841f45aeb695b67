<!-- The matches that a search's filters leave out, each kind with its number and one click away. -->
<script lang="ts">
  import Banner from '../controls/Banner.svelte';
  import { search, type ShownAnswer } from '../stores/search.svelte';
  import { t } from '../text';
  import { omissionsOf } from './filters';

  let { answer }: { answer: ShownAnswer } = $props();

  const { request } = $derived(answer.ask);
  const omissions = $derived(request.left_out === null ? omissionsOf(answer.summary) : []);
</script>

{#if request.left_out !== null}
  <Banner text={t.search.listingLeftOut[request.left_out]} testid="left-out">
    <button class="link" data-testid="left-out-back" onclick={() => search.change({ left_out: null })}>
      {t.search.backToMatches}
    </button>
  </Banner>
{:else if omissions.length > 0}
  <Banner text={t.search.notCounted} testid="left-out">
    {#each omissions as { reason, total } (reason)}
      <button
        class="link"
        data-testid="left-out-{reason}"
        onclick={() => search.follow({ ...request, left_out: reason })}
      >
        {t.search.leftOut[reason](total)}
      </button>
    {/each}
  </Banner>
{/if}
