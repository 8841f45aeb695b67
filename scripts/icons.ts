// Makes `icon:NAME.svelte` a component that holds the markup of Lucide's icon of that name. Lucide's own components
// build theirs attribute by attribute as they are drawn, which delays the first screen.

import fs from 'node:fs';
import type { Plugin } from 'vite';

const ICON = /^icon:([a-z0-9-]+)\.svelte$/;

function component(id: string): string {
  const svg = fs.readFileSync(id.replace(ICON, 'node_modules/lucide-static/icons/$1.svg'), 'utf8');
  const marked = svg.replace(/class="[^"]*"/, `class={['lucide', given]} aria-hidden="true"`);
  return `<script>let { class: given } = $props();</script>${marked}`;
}

export const icons: Plugin = {
  name: 'icons',
  resolveId: { filter: { id: ICON }, handler: (id) => id },
  load: { filter: { id: ICON }, handler: component },
};
