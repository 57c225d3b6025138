import { execaSync } from 'execa';
import { folderWith } from './cli.js';

export function git(cwd, ...args) {
  const env = { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  return execaSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd, env });
}

/** A temporary repository whose one commit, on `main`, has these files and whatever `prepare` adds. */
export function repositoryWith(files, prepare) {
  const folder = folderWith(files);
  prepare?.(folder);
  git(folder, 'init', '--initial-branch=main');
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'First');
  return folder;
}
