import { build } from 'esbuild';
import { copyAssets, forNode } from './bundling.ts';

const FUNCTIONS = ['api', 'stream', 'resume', 'notify', 'sweep'];

await build({
  ...forNode,
  entryPoints: FUNCTIONS.map((name) => `packages/functions/src/${name}.ts`),
  outdir: 'dist/functions',
  outExtension: { '.js': '.mjs' },
  sourcemap: true,
  logLevel: 'info',
});
await copyAssets('dist/functions');
