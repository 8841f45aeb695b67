import type { SettingsTrouble } from '../../types/SettingsTrouble';
import { count } from '../format';

export const settings = {
  title: '设置',
  language: '语言',
  languageInBoth: '语言 / Language',
  languages: { system: '跟随系统', zh: '中文', en: 'English' },
  theme: '外观',
  themes: { system: '跟随系统', light: '浅色', dark: '深色' },
  rules: {
    excluded_folders: { name: '排除的文件夹', detail: '这些文件夹不会被搜索，也不会被列出。' },
    excluded_files: { name: '排除的文件', detail: '这些文件不会被搜索，也不会被列出。* 代表任意文字。' },
    private: {
      name: '私密文件',
      detail: '只列出名字，不会被搜索、显示、导出或交给 AI 助手。配置文件里的密钥会自动遮住。',
    },
  },
  reset: '恢复默认',
  change: '更改…',
  addTo: (list: string) => `添加到${list}`,
  addPlaceholder: '输入名字或粘贴路径，按回车添加',
  covers: (files: number) => (files === 0 ? '这里没有这样的文件' : `${count(files)} 个文件`),
  removed: (entry: string) => `已移除“${entry}”。`,
  wasReset: '已恢复默认。',
  undo: '撤销',
  memoryBench: 'memory_bench 的位置',
  memoryBenchInside: '就在当前工作区里。如果它放在别处，可以在这里指定。',
  cache: {
    name: '缓存',
    detail: '在本机留一份读过的文字，下次打开更快。不含私密文件。',
    on: '开',
    off: '关',
    clear: (size: string) => `清除 ${size}`,
    others: '最近打开的其他工作区',
    othersDetail: '移除后，它的缓存也会清除。文件本身不受影响。',
  },
  diagnostics: '诊断信息',
  diagnosticsDetail: '反馈问题时附上。其中没有文件内容，也没有你搜索过的内容。',
  copyDiagnostics: '复制诊断信息',

  encodings: '已选择的文字编码',
  encodingsDetail: (files: number) => `当前工作区有 ${count(files)} 个文件按你选择的编码读取，其余按 UTF-8 读取。`,
  pickEncoding: '选择文字编码…',
  encodingTitle: '选择文字编码',
  encodingIntro: '选一个让右边的文字读起来正常的编码。文件本身不会被修改。',
  encodingUses: {
    gb18030: '简体中文（含 GBK、GB2312）',
    big5: '繁体中文',
    shift_jis: '日文',
    'euc-kr': '韩文',
    'utf-16le': 'Windows 的“Unicode”',
    'utf-16be': 'Unicode，高位在前',
    'windows-1252': '西欧语言',
    'utf-8': '默认',
  } as Record<string, string>,
  garbled: '有乱码',
  previewOf: '预览',
  useForOne: '用于这个文件',
  useForAll: '用于所有适合的文件',
  encodingUnfit: (files: number, encoding: string, first: string[]) =>
    `另外 ${count(files)} 个文件看起来不是 ${encoding}，保持原样：\n${first.join('\n')}${files > first.length ? '\n…' : ''}`,
  encodingUsed: (files: number, encoding: string) => `${count(files)} 个文件已改按 ${encoding} 读取`,

  savedSearch: {
    rename: '重命名',
    name: '给这个搜索起个名字',
    moveUp: '上移',
    removed: (name: string) => `已取消收藏“${name}”`,
  },

  trouble(trouble: SettingsTrouble): string {
    switch (trouble.kind) {
      case 'set_aside':
        return `设置文件已损坏，现在使用默认设置。原来的文件保存在 ${trouble.path}`;
      case 'newer':
        return '设置来自更新版本的 Lab Search。为了不破坏它，这次的更改只保留到关闭窗口为止。';
      case 'not_saved':
        return `无法保存设置，这次的更改可能只保留到关闭窗口为止。（${trouble.detail}）`;
    }
  },
};
