import type { Breakdown } from '../../types/Breakdown';
import type { Measure } from '../../types/Measure';
import type { Unit } from '../../types/Unit';
import { count } from '../format';

const GROUPS = { calendar: '天', chapter: '个章节', file: '个文件', scope: '个范围' };

export const analysis = {
  lines: (n: number) => `${count(n)} 行`,
  mentions: (n: number) => `${count(n)} 次`,
  amount: (lines: number, mentions: number) => `${count(lines)} 行，提到 ${count(mentions)} 次`,
  rate: (rate: string) => `每万字 ${rate} 次`,
  inGroups: (n: number, by: keyof typeof GROUPS) => `${count(n)} ${GROUPS[by]}`,
  besides: (n: number, rest: string) => `另有 ${count(n)} 行${rest}`,

  measure: '怎么数',
  measures: { lines: '行数', mentions: '提到次数', rate: '每万字次数' } satisfies Record<Measure, string>,
  measuresExplained: {
    lines: '一行里不管出现几次，都只算一行',
    mentions: '每出现一次就算一次',
    rate: '提到的次数除以全部字数：写得多，不等于提得多',
  } satisfies Record<Measure, string>,
  unit: '每根柱子的时间长度',
  units: { day: '按天', week: '按周', month: '按月' } satisfies Record<Unit, string>,
  fittingUnit: '自动选择',

  timeline: '时间线',
  timelineHint: '点击或拖动，只看那段时间',
  timelineKeys: '用左右方向键移动，按住 Shift 选择一段，Enter 筛选，Esc 取消筛选',
  anyDate: '取消日期筛选',
  noDates: '都没有日期，画不出时间线',
  seeBy: { chapter: '按章节看', file: '按文件看' },

  terms: '比较的词',
  compare: '加一个词来比较',
  add: '加入',
  or: ' 或 ',
  breakdown: '按什么分组',
  breakdowns: {
    time: '时间',
    calendar: '日历',
    chapter: '章节',
    file: '文件',
    scope: '范围',
    speaker: '说话人',
  } satisfies Record<Breakdown, string>,
  title: (measure: string, group: string) => `${group}的${measure}`,
  each: {
    day: '每天',
    week: '每周',
    month: '每月',
    chapter: '各章节',
    file: '各文件',
    scope: '各范围',
    speaker: '各说话人',
  },
  periodHeadings: { day: '日期', week: '周', month: '月份' } satisfies Record<Unit, string>,
  rests: {
    time: '无日期',
    calendar: '无日期',
    chapter: '不在章节里',
    file: '不在文件里',
    scope: '在其他位置',
    speaker: '无说话人',
  } satisfies Record<Breakdown, string>,
  notCharted: (rest: string, amounts: string[]) => `图中不含“${rest}”的匹配：${amounts.join('、')}。`,
  nothing: {
    time: '这些匹配都没有日期',
    calendar: '这些匹配都没有日期',
    chapter: '章节里没有匹配',
    file: '没有匹配',
    scope: '这些匹配不在日记、章节、对话等任何一个范围里',
    speaker: '这些匹配都没有说话人',
  } satisfies Record<Breakdown, string>,
  copiesLeftOut: (n: number) => `已略去 ${count(n)} 行副本，同样的内容只算一次。`,
  noCopies: '没有重复存放的副本。',
  copiesIncluded: '重复存放的副本也算在内。',
  includeCopies: '计入副本',
  copiesExplained: '章节有原稿和整理稿，事件和论断有分章和汇总，每次导出的记忆都是完整的一份',
  copiesListed: '结果列表也包含副本，所以可能比图中的数多。',
  year: '年份',
  chartHint: '点击图形或表中的数字，查看对应的匹配。',
  chartLabel: (title: string) => `图表：${title}。下面的表格里有同样的数字。`,
  firstRows: (shown: number, all: number) => `图中是 ${count(all)} 项里的前 ${count(shown)} 项。`,
  daysOfYear: (shown: number, all: number) => `有匹配的 ${count(all)} 天里，${count(shown)} 天在这一年。`,
  column: (name: string, detail: string) => `${name}（${detail}）`,
  characters: '总字数',
  showMatches: (term: string, group: string, value: string) => `${value}：查看“${term}”在 ${group} 的匹配`,
  showMore: '再显示一些',
  restInExport: (shown: number, all: number) =>
    `这里只列出 ${count(all)} 项里的前 ${count(shown)} 项，导出的表格里有全部。`,
  counting: '正在统计',
};
