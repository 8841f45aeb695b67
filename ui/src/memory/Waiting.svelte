<!-- Why there is no answer, or that it is taking a while. -->
<script lang="ts">
  import Banner from '../controls/Banner.svelte';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import type { Job } from '../stores/job.svelte';
  import { errorText, t } from '../text';

  let { job, answered }: { job: Job; answered: boolean } = $props();
</script>

{#if job.error}
  <Banner tone="danger" text={errorText(job.error)} />
{:else if job.slow && !answered}
  <ProgressBar label={t.common.working} />
{/if}
