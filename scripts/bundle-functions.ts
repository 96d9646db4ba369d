import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const FUNCTIONS = ['api', 'stream', 'resume', 'notify', 'sweep'];
const root = fileURLToPath(new URL('..', import.meta.url));

await build({
  entryPoints: FUNCTIONS.map((name) => join(root, `packages/functions/src/${name}.ts`)),
  outdir: join(root, 'dist/functions'),
  outExtension: { '.js': '.mjs' },
  bundle: true,
  platform: 'node',
  format: 'esm',
  // Lambda runs Node 24, but the bundles are tested on the oldest Node that the project supports.
  target: 'node20',
  mainFields: ['module', 'main'],
  minify: true,
  keepNames: true,
  sourcemap: true,
  // Bundled CommonJS libraries still call `require` for Node's own modules.
  banner: {
    js: "import { createRequire as $createRequire } from 'node:module'; const require = $createRequire(import.meta.url);",
  },
  logLevel: 'info',
});
