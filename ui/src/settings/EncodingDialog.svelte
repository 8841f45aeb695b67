<!-- Lets the user pick the encoding of a file that did not decode, by seeing which one reads as text. -->
<script lang="ts">
  import { onDestroy, untrack } from 'svelte';

  import { api } from '../api';
  import Dialog from '../controls/Dialog.svelte';
  import { dialogs } from '../stores/dialogs.svelte';
  import { Job } from '../stores/job.svelte';
  import { notices } from '../stores/notices.svelte';
  import { settings } from '../stores/settings.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { errorText, t } from '../text';
  import type { Preview } from '../types/Preview';

  let { first, paths }: { first: string; paths: string[] } = $props();

  const FILES_OFFERED = 200;

  const job = new Job('preview');
  let path = $state(untrack(() => first));
  let encoding = $state(untrack(() => workspace.own?.encodings[first] ?? settings.encodings[0] ?? ''));
  let previews = $state.raw<Preview[]>([]);
  const preview = $derived(previews[settings.encodings.indexOf(encoding)]);
  const offered = $derived([first, ...paths.filter((other) => other !== first).slice(0, FILES_OFFERED)]);

  $effect(() => {
    const shown = path;
    void job
      .run(() => Promise.all(settings.encodings.map((label) => api.preview(shown, label))))
      .then((all) => all && (previews = all));
  });

  const fitting = new Job('fitting');
  const NAMES_TOLD = 5;

  /** The file on show counts as fitting, since the user has seen it. */
  async function useWhereItFits() {
    const [seen, label] = [path, encoding];
    const fit = await fitting.run((ticket) => api.fitting(ticket, paths, label));
    if (fitting.error) notices.fail(fitting.error);
    if (!fit || label !== encoding) return;
    const chosen = new Set([seen, ...fit]);
    const rest = paths.filter((other) => !chosen.has(other));
    use([...chosen]);
    if (rest.length > 0) notices.warn(t.settings.encodingUnfit(rest.length, label, rest.slice(0, NAMES_TOLD)));
  }
  onDestroy(() => fitting.cancel());

  function use(paths: string[]) {
    const root = workspace.current?.root;
    if (root === undefined) return;
    const said = t.settings.encodingUsed(paths.length, encoding);
    workspace
      .readWith({ kind: 'encoding', workspace: root, paths, encoding })
      .then(() => notices.say(said), notices.fail);
    dialogs.close();
  }
</script>

<Dialog title={t.settings.encodingTitle} width={780} onclose={dialogs.close}>
  <p class="muted">{t.settings.encodingIntro}</p>
  <div class="picker">
    <div class="encodings" role="radiogroup" aria-label={t.settings.encodingTitle}>
      {#each settings.encodings as label, at (label)}
        <label class={['menu-item', { chosen: label === encoding }]}>
          <input type="radio" name="encoding" value={label} bind:group={encoding} />
          <span class="words">
            {label}
            <span class="muted small">{t.settings.encodingUses[label.toLowerCase()]}</span>
          </span>
          {#if previews[at]?.clean === false}<span class="badge">{t.settings.garbled}</span>{/if}
        </label>
      {/each}
    </div>
    <div class="preview">
      {#if paths.length > 1}
        <select class="field" aria-label={t.settings.previewOf} bind:value={path}>
          {#each offered as other (other)}<option>{other}</option>{/each}
        </select>
      {:else}
        <span class="truncate muted small" title={path}>{path}</span>
      {/if}
      <textarea
        class="field"
        readonly
        data-testid="preview"
        aria-label={t.settings.previewOf}
        value={job.error ? errorText(job.error) : (preview?.text ?? '')}></textarea>
    </div>
  </div>
  {#snippet footer()}
    <button class="button outline" onclick={dialogs.close}>{t.common.cancel}</button>
    {#if paths.length > 1}
      <button class="button outline" data-testid="use-for-all" disabled={fitting.busy} onclick={useWhereItFits}>
        {t.settings.useForAll}
      </button>
    {/if}
    <button class="button primary" data-testid="use-for-one" onclick={() => use([path])}>{t.settings.useForOne}</button>
  {/snippet}
</Dialog>

<style>
  .picker {
    display: grid;
    grid-template: minmax(0, 1fr) / 250px minmax(0, 1fr);
    gap: var(--space-3);
    height: min(380px, 100vh - 250px);
    margin-top: var(--space-3);
  }

  .encodings {
    overflow: hidden auto;
  }

  label:hover {
    background: var(--hover);
  }

  label.chosen {
    background: var(--selected);
  }

  input {
    margin: 0;
  }

  .words {
    display: grid;
    flex: 1;
    line-height: 1.35;
  }

  .preview {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }

  select {
    appearance: none;
    padding-inline-end: var(--space-5);
    background:
      linear-gradient(45deg, transparent 50%, var(--text-muted) 50%) right 14px center / 4px 4px no-repeat,
      linear-gradient(135deg, var(--text-muted) 50%, transparent 50%) right 10px center / 4px 4px no-repeat;
    text-overflow: ellipsis;
  }

  textarea {
    flex: 1;
    padding: var(--space-2) var(--space-3);
    border-color: var(--border);
    background: var(--surface-side);
    font-size: var(--size-text);
    resize: none;
  }
</style>
