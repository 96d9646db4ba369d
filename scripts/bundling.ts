import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { BuildOptions } from 'esbuild';

export const root = fileURLToPath(new URL('..', import.meta.url));

export const forNode: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  format: 'esm',
  // Lambda runs Node 24, but the bundles are tested on the oldest Node that the project supports.
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: true,
  keepNames: true,
  // Bundled CommonJS libraries still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as $createRequire } from 'node:module'; const require = $createRequire(import.meta.url);",
  },
};

/** The pages read their assets from beside the bundle. */
export function copyAssets(outdir: string): Promise<void> {
  return cp(join(root, 'packages/web/src/assets'), resolve(root, outdir, 'assets'), { recursive: true });
}
