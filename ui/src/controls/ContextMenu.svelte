<!-- A menu that opens at the pointer, or at an element for the keyboard. One serves a whole list: call `show`. -->
<script lang="ts">
  import type { MenuItem } from './menu';

  let { label }: { label: string } = $props();

  let open = $state(false);
  let items = $state.raw<MenuItem[]>([]);
  let anchor = $state.raw<{ getBoundingClientRect: () => DOMRect } | null>(null);
  let opener: Element | null = null;
  let chosen: (() => void) | null = null;

  export function show(at: MouseEvent | Element, menu: MenuItem[]) {
    if (at instanceof MouseEvent) at.preventDefault();
    const box = at instanceof MouseEvent ? new DOMRect(at.clientX, at.clientY) : at.getBoundingClientRect();
    anchor = { getBoundingClientRect: () => box };
    opener = document.activeElement;
    // An action waits until the menu has given the focus back, so that it can move the focus itself.
    items = menu.map((item) =>
      typeof item === 'object' && 'select' in item ? { ...item, select: () => (chosen = item.select) } : item,
    );
    open = true;
  }

  function finish(event: Event) {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    const action = chosen;
    chosen = null;
    action?.();
  }
</script>

{#if anchor}
  {#await import('./floating') then { FloatingMenu }}
    <FloatingMenu bind:open {items} aria-label={label} customAnchor={anchor} align="start" onCloseAutoFocus={finish} />
  {/await}
{/if}
