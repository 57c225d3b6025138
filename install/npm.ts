/** Installs a tree of npm packages from its lockfile. npm checks each package against the digest there. */
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InstallFailure } from './failure.js';

export type RunNpm = (args: string[], cwd: string) => Promise<{ exitCode: number | null; stderr: string }>;

export async function installPackages(lockfile: string, folder: string, runNpm: RunNpm, from?: string): Promise<void> {
  const { packages } = JSON.parse(lockfile) as { packages: Record<string, object> };
  writeFileSync(join(folder, 'package-lock.json'), lockfile);
  writeFileSync(join(folder, 'package.json'), JSON.stringify(packages['']));

  const cache = from && resolve(from, 'npm-cache');
  const source = cache && existsSync(cache) ? ['--offline', '--cache', cache] : ['--prefer-offline'];
  // The user's configuration may choose the registry, but not what is installed or where.
  const fixed = [
    '--ignore-scripts',
    '--bin-links',
    '--package-lock',
    '--global=false',
    '--dry-run=false',
    '--prefix',
    folder,
  ];
  const quiet = ['--no-audit', '--no-fund', '--no-update-notifier', '--loglevel=error'];
  const { exitCode, stderr } = await runNpm(['ci', ...source, ...fixed, ...quiet], folder);
  if (exitCode === 0) return;

  const cause = stderr
    .replace(/^npm (error|ERR!) ?/gm, '')
    .split('\n')
    .filter(Boolean)
    .slice(0, 4)
    .join('; ');
  if (cause.includes('ENOSPC')) throw new Error(cause);
  throw new InstallFailure(`npm ci failed: ${cause || 'it gave no cause'}`, "Check npm's registry and proxy settings.");
}
