<!-- A picture of the workspace. The core reads it, so the page never fetches anything. -->
<script lang="ts">
  import { api } from '../../api';
  import { t } from '../../text';

  let { from, target }: { from: string; target: string } = $props();

  let address = $state<string>();
  let failed = $state(false);
  const wanted = $derived(JSON.stringify([from, target]));

  $effect(() => {
    const [page, name] = JSON.parse(wanted) as [string, string];
    // Other kinds are told by their bytes. In an <img> a drawing can neither run nor load anything.
    const type = /\.svg([?#]|$)/i.test(name) ? 'image/svg+xml' : '';
    const made = api.picture(page, name).then((bytes) => URL.createObjectURL(new Blob([bytes], { type })));
    made.then(
      (url) => ([address, failed] = [url, false]),
      () => (failed = true),
    );
    return () => void made.then((url) => URL.revokeObjectURL(url), String);
  });
</script>

{#if failed}
  <p class="small muted" data-testid="no-picture">{t.reader.noPicture(target)}</p>
{:else if address}
  <img src={address} alt={t.reader.picture} draggable="false" onerror={() => (failed = true)} />
{/if}

<style>
  img {
    display: block;
    max-width: 100%;
    max-height: 420px;
    margin-block: var(--space-1);
    border-radius: var(--radius);
  }
</style>
