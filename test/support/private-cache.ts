import { beforeEach } from 'vitest';
import { folderWith } from './cli.js';

// No test sees another's results, or touches the cache of whoever runs it.
beforeEach(() => {
  process.env.RSM_CACHE_DIR = folderWith();
});
