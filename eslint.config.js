// Lints the page, the tests and the scripts. Types are svelte-check's job, and layout is Prettier's.

import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  globalIgnores(['target', 'gen', 'src-tauri', 'ui/src/types']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      // `invoke<void>` is how a command without a result is typed.
      '@typescript-eslint/no-invalid-void-type': 'off',
      // Chinese text has full-width spaces.
      'no-irregular-whitespace': ['error', { skipStrings: true, skipTemplates: true, skipRegExps: true }],
    },
  },
  {
    files: ['ui/src/**/*.{ts,svelte}'],
    ignores: ['ui/src/api.ts'],
    rules: {
      'no-restricted-imports': ['error', { name: '@tauri-apps/api/core', message: 'Call the app through api.ts.' }],
    },
  },
);
