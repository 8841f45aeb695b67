<!-- Whose words are searched: a speaker, and a companion where the workspace has several. -->
<script lang="ts">
  import { untrack } from 'svelte';

  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { search } from '../stores/search.svelte';
  import { voices } from '../stores/voices.svelte';
  import { workspace } from '../stores/workspace.svelte';
  import { t } from '../text';
  import { isRole, speakerName, withField } from './filters';

  voices.reset();
  const loaded = $derived(workspace.progress?.done === true);
  $effect(() => {
    void workspace.changes;
    if (loaded) untrack(voices.refresh);
  });

  const speaker = $derived(search.request.speaker);
  const speakers: MenuItem[] = $derived.by(() => {
    const choice = (value: string | null, label: string) => ({
      label,
      checked: value === speaker,
      select: () => search.change({ speaker: value }),
    });
    const { speakers: names, speakers_total } = voices.all;
    const heading = names.length < speakers_total ? t.search.commonestNames(names.length) : t.search.byName;
    return [
      choice(null, t.search.anyone),
      choice('character', t.search.saidBy.character),
      choice('user', t.search.saidBy.user),
      ...(names.length > 0 ? (['separator', { heading }] as const) : []),
      ...names.filter((name) => !isRole(name.toLowerCase())).map((name) => choice(name, name)),
    ];
  });

  const companion = $derived(search.request.fields.companion);
  const companions: MenuItem[] = $derived(
    [{ value: undefined, name: t.search.anyCompanion }, ...voices.all.companions].map(({ value, name }) => ({
      label: name,
      checked: value?.toLowerCase() === companion?.toLowerCase(),
      select: () => search.change(withField(search.request, 'companion', value)),
    })),
  );
</script>

{#if search.request.unit === 'passage'}
  <Menu
    label={t.search.speaker}
    text={speaker ? speakerName(speaker) : t.search.speaker}
    on={speaker !== null}
    items={speakers}
    testid="speaker-filter"
  />
  {#if voices.all.companions.length > 1}
    <Menu
      label={t.search.fields.companion}
      text={companion ? voices.nameOf(companion) : t.search.fields.companion}
      on={companion !== undefined}
      items={companions}
      testid="companion-filter"
    />
  {/if}
{/if}
