<!-- In the reader, the way from an export to what changed since the one before. -->
<script lang="ts">
  import GitCompareArrows from 'icon:git-compare-arrows.svelte';

  import { memory } from '../stores/memory.svelte';
  import { reader } from '../stores/reader.svelte';
  import { t } from '../text';

  let { path }: { path: string } = $props();

  function compare() {
    memory.show({ view: 'changes', question: { new: path }, offset: 0 });
    reader.close();
  }
</script>

<button class="button" data-testid="compare-export" onclick={compare}><GitCompareArrows />{t.memory.compare}</button>
