import { count } from '../format';

export const results = {
  shown: (shown: number, total: number) => `显示 ${count(shown)} 条，共 ${count(total)} 条`,
  showMore: (n: number) => `再显示 ${count(n)} 条`,
  showMany: (n: number) => `再显示 ${count(n)} 条`,
  showAll: '全部显示',
  restOfFile: (n: number) => `这个文件里还有 ${count(n)} 条`,
  between: (n: number) => `中间还有 ${count(n)} 条`,
  copies: (n: number) => `另有 ${count(n)} 份副本`,
  actions: '更多操作',
  foldAll: '全部折叠',
  unfoldAll: '全部展开',
};
