import type { reader as zh } from '../zh/reader';

export const reader: typeof zh = {};
