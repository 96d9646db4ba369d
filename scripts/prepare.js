// npm runs this for `npm pack` and for an install from a git URL, which need the built package. It also runs it after
// `npm ci` in a checkout, which does not. It is plain JavaScript, since it may find nothing installed.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const { INIT_CWD = '', npm_command: command, npm_execpath: npm, npm_config_global: isGlobal } = process.env;
const runNpm = (...words) => execFileSync(process.execPath, [npm, ...words], { stdio: ['ignore', 2, 2] });

const isCheckoutInstall =
  ['ci', 'install'].includes(command) && INIT_CWD.startsWith(process.cwd()) && isGlobal !== 'true';
if (!isCheckoutInstall) {
  // A fresh clone may be packed before anything is installed in it.
  if (!existsSync('node_modules/esbuild')) runNpm('ci', '--global=false', '--include=dev', '--ignore-scripts');
  runNpm('run', 'build', '--global=false');
}
