/** The parts of a path that the window shows. */

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty for a file at the workspace's root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** For each folder, its last name before the ending that they all share: `a` and `b` for `a/diary` and `b/diary`. */
export function tellingNames(folders: string[]): Map<string, string> {
  const names = folders.map((folder) => folder.split('/').reverse());
  const shared = names[0]?.findIndex((name, at) => names.some((other) => other[at] !== name)) ?? -1;
  const from = shared < 0 ? (names[0]?.length ?? 0) : shared;
  return new Map(folders.map((folder, at) => [folder, names[at]?.[from] ?? '']));
}

/** The last name of a path as the system writes it, such as a workspace's root. */
export function systemNameOf(path: string): string {
  return path.split(/[\\/]/).findLast((name) => name !== '') ?? path;
}

/** The end of a file's folder, which tells more than its start. */
export function shortFolderOf(path: string): string {
  const names = folderOf(path).split('/');
  return (names.length > 2 ? ['…', ...names.slice(-2)] : names).join('/');
}
