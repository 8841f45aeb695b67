import type { HoldingKind } from '../../types/HoldingKind';

export const overview = {
  empty: '这里还没有文件。',
  noLabData: '这里没有找到日记、对话、章节或论断，但所有文件都可以搜索。',
  holdings: {
    diary_days: () => '天日记',
    conversations: () => '段对话',
    chapters: () => '个章节',
    memories: () => '条记忆',
    claims: () => '条论断',
    prompts: () => '份提示词',
    saved_notes: () => '篇已保存的笔记',
  } as Record<HoldingKind, (n: number) => string>,
  open: (path: string) => `打开 ${path}`,
  list: '全部列出，重复存放的只列一次',
  folders: '包含的文件夹',
  changed: '最近改动',
  today: (time: string) => `今天 ${time}`,
};
