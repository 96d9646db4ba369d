import { build } from 'esbuild';
import { forNode } from './bundling.ts';

const FUNCTIONS = ['api', 'stream', 'resume', 'notify', 'sweep'];

await build({
  ...forNode,
  entryPoints: FUNCTIONS.map((name) => `packages/functions/src/${name}.ts`),
  outdir: 'dist/functions',
  outExtension: { '.js': '.mjs' },
  sourcemap: true,
  logLevel: 'info',
});
