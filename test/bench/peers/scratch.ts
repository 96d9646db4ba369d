import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const PEERS = ['task-master-ai@0.43.1', 'backlog.md@1.52.0'];
const INSTALLED = join(tmpdir(), 'throughline-bench-peers');

/** Outside the project, so that the peers never become its dependencies. A second run finds them there. */
export function installPeers(): void {
  mkdirSync(INSTALLED, { recursive: true });
  const flags = [
    '--prefix',
    INSTALLED,
    '--save-exact',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--prefer-offline',
  ];
  execFileSync('npm', ['install', ...flags, ...PEERS], { stdio: 'pipe' });
}

/** A folder that holds `files`, and the way to run a peer's MCP server in it. */
export function peerFolder(files: Record<string, string>) {
  const path = mkdtempSync(join(tmpdir(), 'bench-peer-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  return {
    path,
    serve: (command: string, args: string[], env: object = {}) =>
      new StdioClientTransport({
        command: join(INSTALLED, 'node_modules/.bin', command),
        args,
        cwd: path,
        // With this as its home, a peer reads none of the user's settings or keys.
        env: { HOME: path, DO_NOT_TRACK: '1', ...env },
        stderr: 'ignore',
      }),
    remove: () => rmSync(path, { recursive: true, force: true }),
  };
}
