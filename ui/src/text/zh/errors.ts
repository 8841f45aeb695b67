import type { CoreError } from '../../types/CoreError';
import type { RegexProblem } from '../../types/RegexProblem';
import { count } from '../format';
import { common } from './common';

const regexProblems: Record<RegexProblem, string> = {
  unclosed_group: '( 缺少配对的 )',
  unopened_group: ') 缺少配对的 (',
  unclosed_class: '[ 缺少配对的 ]',
  bad_range: '范围的两端不对，应从小到大',
  nothing_to_repeat: '重复符号前面没有可以重复的内容',
  bad_escape: '反斜杠后面的内容无法识别',
  unknown_property: '没有这个 Unicode 属性',
  bad_group: '(? 后面的内容无法识别',
  unknown_group: '引用了不存在的分组',
  unsupported: '不支持这种写法',
  too_large: '它太大了',
  too_deep: '括号的层数太多了',
};

export const errors: { [E in CoreError as E['code']]: (error: E) => string } = {
  cancelled: () => '已取消。',
  timed_out: ({ seconds }) => `超过 ${count(seconds)} 秒仍未完成，已停止。`,
  unexpected: ({ detail }) => `出了意外的问题（${detail}）。可以在设置里复制诊断信息，用来反馈。`,
  workspace_unavailable: ({ path }) => `打不开 ${path}。它可能已被移动、改名或删除，或者所在的磁盘没有连接。`,
  unreadable_settings: ({ path }) => `无法读取设置文件 ${path}。`,
  too_many_files: ({ limit }) =>
    `这个文件夹里有超过 ${count(limit)} 个文件。请选择更小的文件夹，或在设置里排除一部分。`,
  unknown_scope: ({ scope }) => `没有叫“${scope}”的搜索范围。`,
  scope_missing: ({ folders }) => `找不到这个范围的文件夹：${folders.join('、')}`,
  nothing_to_list: () => '请先选择一个文件夹。',
  unknown_purpose: ({ purpose }) => `没有叫“${purpose}”的文件夹类别。`,
  not_found: ({ path }) => `找不到 ${path}。它可能已被移动或删除。`,
  outside_workspace: ({ path }) => `${path} 不在当前工作区里。`,
  skipped: ({ path, reason }) => `无法读取 ${path}：${common.skipReasons[reason]}。`,
  file_changed: ({ path }) => `${path} 正在被不断改写，请稍后再试。`,
  too_large_to_compare: ({ path, megabytes, lines }) =>
    `${path} 太大，无法比较。上限是 ${count(megabytes)} MB、${count(lines)} 行。`,
  cannot_write: ({ path, detail }) => `无法写入 ${path}。它可能正被别的程序打开，或者磁盘已满。（${detail}）`,
  unknown_format: ({ path }) => `${path} 的文件名须以 .xlsx、.csv、.md 或 .json 结尾。`,
  already_exists: ({ path }) => `${path} 已经存在，没有改动它。请换一个名字。`,
  workspace_file: ({ path }) => `${path} 是工作区里的文件，没有改动它。请换一个名字。`,
  not_quotes: ({ path }) => `${path} 不是摘录文件。请对方在导出时选“发给同事”。`,
  quotes_damaged: ({ path, detail }) => `${path} 已损坏或无法读取，没有导入任何内容。请对方重发。（${detail}）`,
  quotes_newer: ({ path }) => `${path} 来自更新版本的 Lab Search，请先升级再导入。`,
  model_incomplete: ({ file }) => `模型的文件夹里没有 ${file}。请选择一个完整的 sentence-transformers 模型文件夹。`,
  model_damaged: ({ file }) => `模型的 ${file} 已损坏或不完整。请重新下载或复制。`,
  model_unsupported: ({ part }) => `只能使用 BERT 类的 sentence-transformers 模型，这个模型用的是“${part}”。`,
  download_failed: ({ detail }) => `下载中断了（${detail}）。已下载的部分还在，请重试，或换一个网站。`,
  download_wrong: ({ file }) => `网站发来的 ${file} 不对，已经丢弃。请重试，或换一个网站。`,
  export_would_be_searched: ({ path, name }) => `${path} 在工作区里，会被以后的搜索重复计入。请把文件名改为“${name}”。`,
  unknown_breakdown: ({ by }) => `不能按“${by}”分组。`,
  too_many_terms: ({ limit }) => `最多比较 ${count(limit)} 个词。`,
  empty_query: () => '请输入要搜索的内容。',
  not_for_lines: () => '原始文本不分说话人和类别。请在“更多”里关闭“原始文本”，或去掉这项筛选。',
  query_too_long: ({ limit }) => `搜索内容太长了，最多 ${count(limit)} 个字。`,
  invalid_regex: ({ problem, near }) =>
    `这个正则表达式写得不对：${regexProblems[problem]}${near && `，在“${near}”处`}。`,
  backtrack_limit: () => '这个正则表达式太复杂，无法算完。请写得更具体一些。',
  invalid_pattern: ({ pattern }) => `看不懂“${pattern}”。文件名可以写成 *.md 或 *.md, *.txt 这样。`,
  invalid_date: ({ date }) => `“${date}”不是有效的日期，请写成 2026-03-04 这样。`,
  too_much_context: ({ limit }) => `上下文最多 ${count(limit)} 行。`,
  unknown_encoding: ({ label }) => `不认识“${label}”这种编码。`,
  invalid_argument: ({ detail }) => `无法完成这个操作（${detail}）。`,
};
