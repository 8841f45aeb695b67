<!-- Hands a trigger's attributes to a button that is already on the page, which a press may be under way on. -->
<script lang="ts">
  import type { Attributes, Borrower } from '../menu';

  let { props, lend }: { props: Attributes; lend: Borrower } = $props();

  $effect.pre(() => lend(props));
</script>
