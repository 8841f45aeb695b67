/** The two halves of a workspace path. */

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty for a file at the workspace's root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** The last name of a path as the system writes it, such as a workspace's root. */
export function systemNameOf(path: string): string {
  return path.split(/[\\/]/).findLast((name) => name !== '') ?? path;
}
