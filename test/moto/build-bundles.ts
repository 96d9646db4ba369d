import { execSync } from 'node:child_process';

/** Vitest's global setup, so that no test ever runs a stale bundle. */
export function setup() {
  execSync('npm run build:functions', { stdio: 'inherit' });
}
