import { join } from 'node:path';
import * as toml from 'smol-toml';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { readIfThere } from '../files.ts';

export interface McpServer {
  url: string;
  headers: Record<string, string>;
}

interface AgentTool {
  title: string;
  file: string;
  /** The names of the servers in the file. Throws if it cannot be read, or cannot take another. */
  serversIn(text: string): string[];
  withServer(text: string, server: McpServer): string;
}

const Servers = z.record(z.string(), z.unknown()).default({});

function jsonSettings(fields: object): Pick<AgentTool, 'serversIn' | 'withServer'> {
  const read = (text: string): Record<string, unknown> => Servers.parse(JSON.parse(text.trim() || '{}'));
  return {
    serversIn: (text) => Object.keys(Servers.parse(read(text).mcpServers)),
    withServer(text, server) {
      const settings = read(text);
      const mcpServers = { ...Servers.parse(settings.mcpServers), throughline: { ...fields, ...server } };
      return `${JSON.stringify({ ...settings, mcpServers }, null, /^[ \t]+/m.exec(text)?.[0] ?? 2)}\n`;
    },
  };
}

/** The table is appended, so that the file's comments and layout stay. */
const tomlSettings: Pick<AgentTool, 'serversIn' | 'withServer'> = {
  serversIn(text) {
    const names = Object.keys(Servers.parse(toml.parse(text).mcp_servers));
    // An inline table cannot be added to.
    if (!names.includes('throughline')) toml.parse(`${text}\n[mcp_servers.throughline]`);
    return names;
  },
  withServer(text, { url, headers }) {
    const table = toml.stringify({ mcp_servers: { throughline: { url, http_headers: headers } } });
    return `${[text.trimEnd(), table.trimEnd()].filter(Boolean).join('\n\n')}\n`;
  },
};

export const AGENT_TOOLS = {
  claude: { title: 'Claude Code', file: '.mcp.json', ...jsonSettings({ type: 'http' }) },
  cursor: { title: 'Cursor', file: join('.cursor', 'mcp.json'), ...jsonSettings({}) },
  codex: { title: 'Codex', file: join('.codex', 'config.toml'), ...tomlSettings },
} satisfies Record<string, AgentTool>;

export interface SettingsFile {
  tool: AgentTool;
  path: string;
  text: string;
  hasThroughline: boolean;
}

export async function readMcpSettings(folder: string, tool: AgentTool): Promise<SettingsFile> {
  const path = join(folder, tool.file);
  const text = (await readIfThere(path)) ?? '';
  try {
    return { tool, path, text, hasThroughline: tool.serversIn(text).includes('throughline') };
  } catch {
    throw new Failure(
      `${tool.file} is not in a form that can be added to safely, so nothing was changed.`,
      'Mend it, or leave out --write and paste the settings in.',
    );
  }
}
