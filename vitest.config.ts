import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Or every failing check of a test would annotate the workflow that runs it.
    env: { GITHUB_ACTIONS: '' },
    // Names each test, and so each skip.
    reporters: ['verbose'],
    // Generous: these guard against hangs, and measure nothing.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
