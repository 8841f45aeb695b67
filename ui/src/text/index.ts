/** Every visible string. `t.area.name` is in the current language, and is drawn again when that changes. */

import type { CoreError } from '../types/CoreError';
import { en } from './en';
import { locale } from './locale.svelte';
import { zh } from './zh';

const dictionaries: Record<typeof locale.language, typeof zh> = { zh, en };

export const t = new Proxy(zh, { get: (_, area: keyof typeof zh) => dictionaries[locale.language][area] });

export function errorText(error: CoreError): string {
  // The type of the table pairs each code with its own error, which TypeScript cannot follow through the index.
  return (t.errors[error.code] as (error: CoreError) => string)(error);
}

export { count, day, days, fileSize, isoDay } from './format';
export { locale };
