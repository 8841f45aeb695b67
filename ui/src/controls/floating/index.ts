/** What opens over the page. Its library is a quarter of the first screen's code, so it is loaded when first needed. */

export { default as FloatingMenu } from './FloatingMenu.svelte';
export { default as FloatingPanel } from './FloatingPanel.svelte';
