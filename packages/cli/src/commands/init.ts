import { basename } from 'node:path';
import { type Command, Option } from 'commander';
import { Refused } from '../client/errors.ts';
import { allOf } from '../client/pages.ts';
import type { Client, InputOf, OutputOf } from '../client/types.ts';
import { connectToTenant } from '../connect.ts';
import { EXIT, Failure } from '../failure.ts';
import { writePrivateFile } from '../files.ts';
import { hostOf } from '../host.ts';
import { givenBy } from '../settings/credentials.ts';
import { AGENT_TOOLS, type McpServer, readMcpSettings, type SettingsFile } from '../settings/mcp.ts';
import { type Output, outputOf } from '../terminal/output.ts';

const LONGEST_SLUG = 63;

interface Flags extends Pick<InputOf<'scaffold_project'>, 'preset'> {
  write?: (keyof typeof AGENT_TOOLS)[];
}

function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  if (!words) throw new Failure(`No slug can be made of "${name}".`, 'Give one in Latin letters with --project.');
  return words.join('-').slice(0, LONGEST_SLUG);
}

async function ensureProject(
  client: Client,
  fields: InputOf<'scaffold_project'>,
): Promise<{ project: OutputOf<'get_project'>; isNew: boolean }> {
  try {
    return { project: await client.get_project({}, { project: fields.slug }), isNew: false };
  } catch (error) {
    if (!(error instanceof Refused && error.problem.code === 'PROJECT_NOT_FOUND')) throw error;
    return { project: await client.scaffold_project(fields), isNew: true };
  }
}

/** A person's own key would let the agent answer its own questions. */
async function agentKey(command: Command, slug: string): Promise<string> {
  const { client, key } = await connectToTenant(command, 'agent');
  const { principal } = await client.get_me();
  if (principal.kind === 'agent') return key;
  const name = `Agent for ${slug}`;
  const mine = (await allOf(client.list_agents)).find((each) => each.ownerId === principal.id && each.name === name);
  const agent = mine ?? (await client.create_agent({ name }));
  const issued = await client.create_key({ principalId: agent.id, name: 'MCP settings' });
  if (!issued.key) throw new Failure('The reply with the new key was lost.', 'Run this again.', EXIT.unreachable);
  return issued.key;
}

function showSettings({ line, note, paint }: Output, server: McpServer): void {
  for (const { title, file, withServer } of Object.values(AGENT_TOOLS)) {
    line('\n', paint('bold', `${title}: ${file}`));
    line(withServer('', server).trimEnd());
  }
  note(paint('yellow', "\nThese hold an agent's key: keep them out of git."));
  note('To have them written for you, add --write claude, cursor or codex.');
}

function showFiles({ line }: Output, files: SettingsFile[]): void {
  for (const { tool, hasThroughline } of files) {
    line(
      hasThroughline
        ? `${tool.file} already has a server "throughline", which is kept. Remove it to get a new one.`
        : `Added Throughline to ${tool.file}, for ${tool.title}.`,
    );
  }
}

async function init(named: string | undefined, { preset, write = [] }: Flags, command: Command): Promise<void> {
  const host = hostOf(command);
  const output = outputOf(command);
  const given = givenBy(command.optsWithGlobals(), host).project;
  const name = named ?? given ?? basename(host.cwd);
  const slug = given ?? slugOf(name);
  const files = await Promise.all([...new Set(write)].map((tool) => readMcpSettings(host.cwd, AGENT_TOOLS[tool])));
  const lacking = files.filter(({ hasThroughline }) => !hasThroughline);

  const { client, url } = await connectToTenant(command);
  const { project, isNew } = await ensureProject(client, { slug, name, preset });
  const server = async (): Promise<McpServer> => ({
    url: `${url}/mcp`,
    headers: { Authorization: `Bearer ${await agentKey(command, slug)}` },
  });
  const mcp = files.length === 0 ? await server() : undefined;
  if (lacking.length > 0) {
    const added = await server();
    for (const { tool, path, text } of lacking) await writePrivateFile(path, tool.withServer(text, added));
  }

  output.result({ project, isNew, mcp, written: lacking.map(({ path }) => path) }, () => {
    output.line(isNew ? `Made the project ${slug}.` : `The project ${slug} is already there.`);
    if (mcp) showSettings(output, mcp);
    showFiles(output, files);
  });
  for (const { tool } of lacking) {
    output.note(output.paint('yellow', `${tool.file} now holds an agent's key: keep it out of git.`));
  }
  if (isNew && !output.isJson) output.note('Next: `throughline import <backlog>`, or ask your agent to plan the work.');
}

export function addInit(program: Command): void {
  program
    .command('init')
    .description('make a project, and give the MCP settings for your agent')
    .argument('[name]', "this folder's name by default; --project sets the slug")
    .addOption(new Option('--write <tools...>', 'add the settings to files here').choices(Object.keys(AGENT_TOOLS)))
    .option('--preset <name>', "the plan's levels: agile, safe or simple")
    .action(init);
}
