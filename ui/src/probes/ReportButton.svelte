<!-- In the reader, the way from a probe log to its report. -->
<script lang="ts">
  import Target from 'icon:target.svelte';

  import { memory } from '../stores/memory.svelte';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';

  let { path }: { path: string } = $props();

  function show() {
    memory.show({ view: 'probes', path });
    reader.close();
  }
</script>

<button class="button" title={t.probes.title} data-testid="show-report" onclick={show}>
  <Target />{t.probes.open}
</button>
