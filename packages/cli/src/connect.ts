import type { Command } from 'commander';
import { createClient } from './client/create-client.ts';
import type { Client } from './client/types.ts';
import { Failure } from './failure.ts';
import { hostOf } from './host.ts';
import { type Credentials, findCredentials, type Role } from './settings/credentials.ts';

export interface Connection extends Credentials {
  client: Client;
}

/** For a command that is about no one project. */
export async function connectToTenant(command: Command, role: Role = 'owner'): Promise<Connection> {
  const credentials = await findCredentials(command.optsWithGlobals(), hostOf(command), role);
  return { ...credentials, client: createClient(credentials) };
}

async function onlyProject(client: Client): Promise<string> {
  const slugs = (await client.list_projects({ limit: 20 })).items.map(({ slug }) => slug);
  const [only, another] = slugs;
  if (!only) throw new Failure('There is no project yet.', 'Make one with `throughline init`.');
  if (!another) return only;
  throw new Failure(
    `There are several projects: ${slugs.join(', ')}.`,
    'Name one with --project or THROUGHLINE_PROJECT.',
  );
}

/** `role` chooses between a local server's keys. A key from anywhere else is used as it is. */
export async function connect(command: Command, role: Role = 'owner'): Promise<Connection & { project: string }> {
  const { client, ...credentials } = await connectToTenant(command, role);
  const project = credentials.project ?? (await onlyProject(client));
  return { ...credentials, project, client: createClient({ ...credentials, project }) };
}
