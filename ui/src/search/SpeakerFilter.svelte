<!-- Whose words are searched: the character's, the user's, or those of a name. -->
<script lang="ts">
  import type { MenuItem } from '../controls/menu';
  import Menu from '../controls/Menu.svelte';
  import { search } from '../stores/search.svelte';
  import { voices } from '../stores/voices.svelte';
  import { t } from '../text';
  import { isRole, speakerName } from './filters';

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
</script>

{#if search.request.unit === 'passage'}
  <Menu
    label={t.search.speaker}
    text={speaker ? speakerName(speaker) : t.search.speaker}
    on={speaker !== null}
    items={speakers}
    testid="speaker-filter"
  />
{/if}
