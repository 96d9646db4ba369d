import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    testTimeout: 30_000,
    hookTimeout: 30_000,
    projects: [
      {
        extends: true,
        test: { name: 'default', include: ['packages/**/*.test.ts', 'test/end-to-end/**/*.test.ts'] },
      },
    ],
  },
});
