import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // Names each test, and so each skip.
    reporters: ['verbose'],
    // Generous: these guard against hangs, and measure nothing.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
