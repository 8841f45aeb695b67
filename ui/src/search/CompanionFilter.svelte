<!-- Whose files are searched, where the workspace has several companions. -->
<script lang="ts">
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { search } from '../stores/search.svelte';
  import { voices } from '../stores/voices.svelte';
  import { t } from '../text';
  import { withField } from './filters';

  const companion = $derived(search.request.fields.companion);
  const companions: MenuItem[] = $derived(
    [{ value: undefined, name: t.search.anyCompanion }, ...voices.all.companions].map(({ value, name }) => ({
      label: name,
      checked: value?.toLowerCase() === companion?.toLowerCase(),
      select: () => search.change(withField(search.request, 'companion', value)),
    })),
  );
</script>

{#if search.request.unit === 'passage' && voices.all.companions.length > 1}
  <Menu
    label={t.search.fields.companion}
    text={companion ? voices.nameOf(companion) : t.search.fields.companion}
    on={companion !== undefined}
    items={companions}
    testid="companion-filter"
  />
{/if}
