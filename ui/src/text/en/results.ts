import type { results as zh } from '../zh/results';

export const results: typeof zh = {};
