import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/private-cache.ts',
    env: {
      // Or every failing check of a test would annotate the workflow that runs it.
      GITHUB_ACTIONS: '',
      // A test of an engine that is not installed must be skipped, and not run on the built-in checker.
      RSM_STAND_IN: '0',
    },
    // Names each test, and so each skip.
    reporters: ['verbose'],
    // Generous: these guard against hangs, and measure nothing.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
