<!-- Says which folders a tab looked for, when this workspace has none of them. -->
<script lang="ts">
  import FolderX from 'icon:folder-x.svelte';

  import Message from '../controls/Message.svelte';
  import { search } from '../stores/search.svelte';
  import { t } from '../text';

  let { lookedFor }: { lookedFor: string[] } = $props();

  const elsewhere = $derived(search.answer?.summary.scopes.find(({ scope }) => scope === 'workspace')?.total);
</script>

<Message
  icon={FolderX}
  title={t.search.noFolder(t.common.scopes[search.request.scope])}
  detail={`${t.search.lookedFor(lookedFor)}\n\n${t.search.makeYourOwn}`}
  testid="missing-scope"
>
  <button class="button outline" onclick={() => search.change({ scope: 'workspace', folder: null })}>
    {elsewhere ? t.search.inTab(elsewhere, t.common.scopes.workspace) : t.search.showEverything}
  </button>
</Message>
