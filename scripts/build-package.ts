// Builds what the npm package holds: the command, the embedded server and the client, with the client's types.
import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import manifest from '../package.json' with { type: 'json' };
import { copyAssets, forNode, root } from './bundling.ts';

const outdir = join(root, 'dist/package');
const client = join(root, 'packages/cli/src/index.ts');
const external = Object.keys(manifest.dependencies);

await rm(outdir, { recursive: true, force: true });
// The AWS SDK is bundled, since its later releases need a newer Node. The engines are not: LevelDB is native code.
await build({
  ...forNode,
  entryPoints: { cli: 'packages/cli/src/main.ts', client },
  outdir,
  external,
  splitting: true,
});
await copyFile(join(root, 'packages/local/src/engines/engines-worker.js'), join(outdir, 'engines-worker.js'));

await copyAssets(outdir);

const isExternal = (id: string): boolean =>
  id.startsWith('node:') || external.some((name) => `${id}/`.startsWith(`${name}/`));
const types = await rollup({
  input: client,
  external: isExternal,
  plugins: [
    dts({ respectExternal: true, compilerOptions: { preserveSymlinks: false }, tsconfig: join(root, 'tsconfig.json') }),
  ],
});
await types.write({ file: join(outdir, 'client.d.ts') });
