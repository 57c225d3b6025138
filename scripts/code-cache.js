// Has V8's code caches written, by a few small checks. Each check adds the functions that it runs.
import { spawnSync } from 'node:child_process';

const SPECS = [
  ['docs/examples/seat-booking.sm.json'],
  ['docs/tutorial/translations/Seat.tla', '--engine', 'builtin'],
  ['docs/examples/lease.qnt'],
];

export function writeCodeCaches() {
  // Their findings are none for a workflow to show.
  const env = { ...process.env, RSM_WRITES_CODE_CACHE: '1', GITHUB_ACTIONS: '' };
  // rsm only starts later without the caches, so a failure here cannot fail a build.
  for (const spec of SPECS) spawnSync(process.execPath, ['bin/rsm.js', 'verify', ...spec, '--no-cache'], { env });
}
