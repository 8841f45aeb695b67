/** The ends of the date filter at which the user typed a day that does not exist, such as June 31. */

import { SvelteSet } from 'svelte/reactivity';

export const ENDS = ['date_from', 'date_to'] as const;
export type End = (typeof ENDS)[number];

export const refusedEnds = new SvelteSet<End>();
