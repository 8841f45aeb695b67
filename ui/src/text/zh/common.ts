import type { Scope } from '../../types/Scope';
import type { SkipReason } from '../../types/SkipReason';
import type { Speaker } from '../../types/Speaker';

export const common = {
  appName: 'Lab Search',
  close: '关闭',
  cancel: '取消',
  retry: '重试',
  remove: (what: string) => `移除“${what}”`,
  copied: '已复制',
  copyPath: '复制路径',
  reveal: '在文件管理器中显示',
  openDocument: '用原来的程序打开',
  working: '正在处理',
  scopes: {
    workspace: '全部',
    memory_bench: 'memory_bench',
    diary: '日记',
    prompts: '提示词',
    saved: '已保存',
    chapters: '章节',
    conversations: '对话',
    memory: '记忆',
  } satisfies Record<Scope, string>,
  speakers: { character: '角色', user: '用户' } satisfies Record<Speaker, string>,
  skipReasons: {
    private: '私密文件，内容不会被读取',
    binary: '不是文本文件',
    encoding: '部分文字无法识别，其余已搜索',
    link: '快捷链接，不会跟随',
    unreadable: '被占用、没有权限或不是普通文件',
    cloud_only: '只在云端，尚未下载到这台电脑',
    own_export: 'Lab Search 导出的文件，不重复计数',
    too_large: '超过 2 GB，太大了',
    scan: '是扫描件或图片，没有文字。请先做文字识别（OCR）',
    partly_scanned: '有些页是图片，要先做文字识别（OCR）；其余已搜索',
    password: '设有密码。请另存一份不带密码的',
    damaged: '文件已损坏。请对方重发，或打开后另存一份',
    partly_damaged: '有些页已损坏，其余已搜索。请对方重发',
    old_format: '旧版或少见的格式。请打开后另存为 .docx、.xlsx 或 .pptx',
    over_limit: '太大或读取太慢。请拆成几个文件',
  } satisfies Record<SkipReason, string>,
};
