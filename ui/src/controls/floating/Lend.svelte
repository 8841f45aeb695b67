<!-- Hands a trigger's attributes to a button that is already on the page, which a press may be under way on. -->
<script lang="ts">
  import type { Attributes, Lend } from '../menu';

  let { props, lend }: { props: Attributes; lend: Lend } = $props();

  $effect.pre(() => lend(props));
</script>
