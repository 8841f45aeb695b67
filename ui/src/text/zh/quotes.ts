import type { QuoteFormat } from '../../types/QuoteFormat';
import type { QuoteMark } from '../../types/QuoteMark';
import type { QuoteWording } from '../../types/QuoteWording';
import type { SettingsTrouble } from '../../types/SettingsTrouble';
import { count } from '../format';
import { common } from './common';
import { search } from './search';

const marks = { right: '正确', wrong: '错误', unsure: '存疑' } satisfies Record<QuoteMark, string>;
const states = {
  changed: '原文已改动',
  forgotten: '最新的记忆里已没有',
  unreadable: '原文件暂时读不了',
  gone: '找不到原文',
};

export const quotes = {
  title: '摘录',
  all: (n: number) => `${count(n)} 条摘录`,
  keep: '摘录这一条',
  kept: (list: string) => `已加入“${list}”。再点星星可以写备注。`,
  isKept: '已摘录',
  reworded: '摘录后改过',
  annotate: '备注和标记…',
  remove: '取消摘录',
  removed: '已取消摘录。',
  done: '完成',
  note: '备注',
  addNote: '写点备注…',
  mark: '标记',
  anyMark: '不限',
  marks,
  states,
  nowIn: (file: string) => `现在在 ${file}`,
  nowReads: (text: string) => `现在是：${text}`,
  up: '上移',
  down: '下移',
  toTop: '移到最前',
  moveTo: '移到清单',
  listsExplained: '清单。点星星会加入当前这个',
  thisList: '当前清单',
  newList: '新建清单…',
  listName: '清单的名字',
  rename: '重命名…',
  deleteList: '删除清单',
  listDeleted: (list: string, hidden: number) =>
    hidden > 0 ? `已清空“${list}”，隐藏的 ${count(hidden)} 条还留在里面。` : `已删除“${list}”。`,
  search: '搜索所有摘录',
  noneFound: '没有符合的摘录',
  empty: '这个清单还是空的',
  emptyDetail: '把鼠标移到任何一条结果、消息、记忆或段落上，点它后面的星星，就会加到这里。',
  hidden: (n: number) => `有 ${count(n)} 条来自私密文件，已隐藏，也不会被复制或导出。`,
  more: (n: number) => `显示更多（还有 ${count(n)} 条）`,
  copyOne: '连出处复制',
  copyAll: '全部复制',
  copyExplained: '复制下面所有的摘录，带出处和备注',
  formats: { docx: 'Word', md: 'Markdown', xlsx: 'Excel', json: '发给同事' } satisfies Record<QuoteFormat, string>,
  formatsExplained: {
    docx: '带出处和备注，可以放进报告',
    md: '同样的内容，纯文本',
    xlsx: '每条一行',
    json: '对方可以导入 Lab Search',
  } satisfies Record<QuoteFormat, string>,
  exported: (n: number, name: string) => `已把 ${count(n)} 条摘录导出到 ${name}`,
  import: '导入同事的摘录…',
  importTitle: '导入摘录',
  fileKind: 'Lab Search 摘录',
  imported: (added: number, known: number) =>
    `导入了 ${count(added)} 条摘录${known > 0 ? `，另有 ${count(known)} 条已经有了` : ''}。`,
  trouble(trouble: SettingsTrouble): string {
    switch (trouble.kind) {
      case 'set_aside':
        return `保存摘录的文件已损坏，原样留在 ${trouble.path}`;
      case 'newer':
        return '这些摘录来自更新版本的 Lab Search。为了不弄坏它们，现在的改动只保留到窗口关闭。';
      case 'not_saved':
        return `摘录没能保存，磁盘可能满了。关闭窗口前，请腾出空间或把摘录导出。（${trouble.detail}）`;
    }
  },
  wording: {
    names: {
      ...common.speakers,
      ...search.values.kind,
      ...marks,
      ...states,
      quotes: '摘录',
      quote: '原话',
      source: '出处',
      mark: '标记',
      note: '备注',
      date: '日期',
      list: '清单',
      state: '原文的现状',
      path: '文件',
      line: '行号',
      continued: '续',
    },
    first_list: '我的摘录',
    comma: '，',
    title: '《#》',
    memory_of: '#的记忆',
    page: '第 # 页',
    slide: '第 # 张幻灯片',
    row: '第 # 行',
    note: '备注：#',
    aside: '（#）',
  } satisfies QuoteWording as QuoteWording,
};
