<!-- The open dialog. Loaded when one is first needed, which keeps them out of the launch. -->
<script lang="ts">
  import QuoteDialog from '../quotes/QuoteDialog.svelte';
  import ExamplesDialog from '../search/ExamplesDialog.svelte';
  import EncodingDialog from '../settings/EncodingDialog.svelte';
  import SettingsDialog from '../settings/SettingsDialog.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import SkippedDialog from './SkippedDialog.svelte';
</script>

{#if dialogs.current?.kind === 'settings'}
  <SettingsDialog />
{:else if dialogs.current?.kind === 'skipped'}
  <SkippedDialog />
{:else if dialogs.current?.kind === 'quote'}
  <QuoteDialog id={dialogs.current.id} />
{:else if dialogs.current?.kind === 'examples'}
  <ExamplesDialog />
{:else if dialogs.current?.kind === 'compare'}
  {const { path } = dialogs.current}
  {#await import('../compare/CompareDialog.svelte') then { default: CompareDialog }}<CompareDialog {path} />{/await}
{:else if dialogs.current?.kind === 'encoding'}
  <EncodingDialog first={dialogs.current.path} paths={dialogs.current.paths} />
{/if}
