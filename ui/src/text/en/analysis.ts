import type { analysis as zh } from '../zh/analysis';

export const analysis: typeof zh = {};
