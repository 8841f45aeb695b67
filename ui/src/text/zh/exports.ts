import type { ExportFormat } from '../../types/ExportFormat';
import type { ExportWording } from '../../types/ExportWording';
import { count } from '../format';
import { common } from './common';
import { search } from './search';

export const exports = {
  export: '导出',
  explained: '把结果保存成文件',
  allMatches: (n: number) => `全部 ${count(n)} 条匹配`,
  formats: { xlsx: 'Excel', csv: 'CSV', md: 'Markdown', json: 'JSON' } satisfies Record<ExportFormat, string>,
  formatsExplained: {
    xlsx: '表格，匹配的字会标出来',
    csv: '纯文本的表格',
    md: '按文件排好的文档',
    json: '给程序读取',
  } satisfies Record<ExportFormat, string>,
  thisAnalysis: '这张图表',
  image: '图片（PNG）',
  table: (format: string) => `图中的数字（${format}）`,
  exporting: '正在导出',
  progress: (percent: number) => (percent < 100 ? `已完成 ${String(percent)}%` : '正在保存文件…'),
  cancelled: '已取消导出。',
  saved: (name: string) => `已保存到 ${name}`,
  savedMatches: (n: number, name: string) => `已把 ${count(n)} 条匹配导出到 ${name}`,
  continued: '有些内容超过了 Excel 的上限，已接着写在下一行或下一张工作表里，没有删减。',
  tooLargeForExcel: '这个 CSV 文件是完整的，但超过了 Excel 能打开的上限。要用 Excel 看，请导出为 Excel。',
  skipped: (n: number) => `有 ${count(n)} 个文件未能完整搜索，其中的匹配可能不在导出的文件里。`,
  wording: {
    columns: [
      ['date', '日期'],
      ['speaker', '说话人'],
      ['name', '名字'],
      ['text', '内容'],
      ['context', '上下文'],
      ['kind', '类别'],
      ['path', '文件'],
      ['line', '行号'],
      ['location', '位置'],
    ],
    names: { ...common.speakers, ...search.values.kind },
    page: '第 # 页',
    slide: '第 # 张幻灯片',
    row: '第 # 行',
    search: '搜索条件',
    matches: '匹配',
    continued: '续',
    skipped: '未完整搜索的文件',
  } satisfies ExportWording as ExportWording,
};
