import { count } from '../format';

export const compare = {
  action: '和另一个文件比较…',
  pick: (name: string) => `把“${name}”和哪个文件比较？`,
  find: '按文件名查找',
  noFiles: '没有找到可以比较的文件。',
  title: '比较两个文件',
  comparing: '正在比较',
  swap: '左右对调',
  another: '换一个文件',
  show: '显示',
  changesOnly: '只看不同',
  whole: '全文',
  changed: (n: number) => `改动 ${count(n)} 行`,
  removed: (n: number) => `${count(n)} 行只在左边`,
  added: (n: number) => `${count(n)} 行只在右边`,
  same: '两个文件的文字相同。换行符、编码和被遮住的密钥不参与比较。',
  gap: (n: number) => `${count(n)} 行相同`,
  coarse: '两个文件差别太大，没能逐行对齐：有些两边都有的行也标成了不同，但不会漏掉不同之处。',
  cut: '这一行太长，只显示了一部分，后面可能还有不同。',
};
