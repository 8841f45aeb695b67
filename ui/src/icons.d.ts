/** Lucide's icons, as `scripts/icons.ts` builds them. A name that it does not have fails the build. */
declare module 'icon:*' {
  const Icon: import('svelte').Component<{ class?: string }>;
  export default Icon;
}
