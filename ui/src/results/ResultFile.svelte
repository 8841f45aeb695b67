<!-- The heading of one file's matches. -->
<script lang="ts">
  import { nameOf, shortFolderOf } from '../paths';
  import { count } from '../text';
  import type { ResultGroup } from '../types/ResultGroup';

  let { group, folded }: { group: ResultGroup; folded: boolean } = $props();
  const name = $derived(nameOf(group.path));
</script>

<span class={['fold', { folded }]} data-action="fold" data-testid="fold"></span>
<span class="name truncate" title={group.path}>{group.title ?? name}</span>
<span class="folder truncate small muted" title={group.path}>{shortFolderOf(group.path)}</span>
{#if group.end !== null}<span class="badge">{count(group.count)}</span>{/if}

<style>
  .fold {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 24px;
    margin-inline-end: -6px;
    border-radius: var(--radius);
  }

  .fold:hover {
    background: var(--hover);
  }

  .fold::before {
    width: 6px;
    height: 6px;
    border: solid var(--text-muted);
    border-width: 0 1.5px 1.5px 0;
    content: '';
    transform: translateY(-2px) rotate(45deg);
  }

  .folded::before {
    transform: translateX(-2px) rotate(-45deg);
  }

  .name {
    font-weight: 600;
  }

  .folder {
    flex: 1;
  }
</style>
