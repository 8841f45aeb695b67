<!-- The files that are likely another version of this one, or those whose name holds what is typed. -->
<script lang="ts">
  import { api } from '../api';
  import { entered, typed } from '../controls/ime';
  import { Answered } from '../memory/answer.svelte';
  import Waiting from '../memory/Waiting.svelte';
  import { folderOf, nameOf } from '../paths';
  import { t } from '../text';

  let { path, onpick }: { path: string; onpick: (path: string) => void } = $props();

  let name = $state('');
  const found = new Answered(
    'counterparts',
    () => name.trim(),
    (ticket, name) => api.counterparts(ticket, path, name),
  );
  const paths = $derived(found.last?.answer ?? []);

  function pickFirst() {
    if (paths[0] !== undefined && !found.job.busy) onpick(paths[0]);
  }
</script>

<div class="picker">
  <input
    class="field"
    aria-label={t.compare.find}
    placeholder={t.compare.find}
    spellcheck="false"
    data-testid="compare-name"
    {@attach typed((text) => (name = text))}
    {@attach entered(pickFirst)}
  />
  <Waiting job={found.job} answered={found.last !== null} />
  {#each paths as other (other)}
    <button class="menu-item" title={other} data-testid="counterpart" onclick={() => onpick(other)}>
      <span class="name truncate">{nameOf(other)}</span>
      <span class="truncate small muted">{folderOf(other)}</span>
    </button>
  {:else}
    {#if found.last}<p class="muted">{t.compare.noFiles}</p>{/if}
  {/each}
</div>

<style>
  .picker {
    display: flex;
    flex-direction: column;
    min-height: 264px;
  }

  input {
    margin-bottom: var(--space-2);
  }

  .name {
    flex: none;
    max-width: 70%;
  }
</style>
