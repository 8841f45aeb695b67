<!-- The probe runs, of which one is read as a report. -->
<script lang="ts">
  import Target from 'icon:target.svelte';

  import Message from '../controls/Message.svelte';
  import { t } from '../text';
  import type { Log } from '../types/Log';
  import Run from './Run.svelte';

  interface Props {
    /** The oldest first. */
    runs: Log[];
    /** Without it, the newest run. */
    path?: string | undefined;
    /** The probe to bring into view. */
    number?: number | undefined;
  }

  let { runs, path, number }: Props = $props();

  const shown = $derived(path ?? (runs.findLast(({ records }) => records > 0) ?? runs.at(-1))?.path);
</script>

{#if shown === undefined}
  <Message icon={Target} title={t.probes.noRuns} detail={t.probes.noRunsDetail} testid="no-probes" />
{:else}
  {#key `${shown} ${String(number)}`}<Run {runs} path={shown} number={number ?? null} />{/key}
{/if}
