<!-- A file beside another, which is picked first. -->
<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import { nameOf } from '../paths';
  import { dialogs } from '../stores/dialogs.svelte';
  import { t } from '../text';
  import Diff from './Diff.svelte';
  import FilePicker from './FilePicker.svelte';

  let { path }: { path: string } = $props();

  let other = $state<string | null>(null);
</script>

<Dialog
  title={other === null ? t.compare.pick(nameOf(path)) : t.compare.title}
  width={other === null ? 560 : 1400}
  onclose={dialogs.close}
>
  {#if other === null}
    <FilePicker {path} onpick={(picked) => (other = picked)} />
  {:else}
    <Diff {path} {other} onleave={() => (other = null)} />
  {/if}
</Dialog>
