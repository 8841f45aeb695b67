// Builds the page. Cargo's build script runs this, and `cargo clean` removes what it makes.

import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

import { icons } from './scripts/icons.ts';

export default defineConfig({
  root: 'ui',
  plugins: [icons, svelte({ configFile: '../svelte.config.js' })],
  build: {
    outDir: '../target/page',
    emptyOutDir: true,
    target: ['chrome111', 'safari16.4'],
    // The page is read from the program itself, so download sizes do not matter.
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    // Each file costs a launch a round trip to the program, so all that the first screen needs is in one.
    cssCodeSplit: false,
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } } },
  },
});
