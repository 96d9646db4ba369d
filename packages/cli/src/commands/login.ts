import { rm } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { createClient } from '../client/create-client.ts';
import { Failure } from '../failure.ts';
import { type Host, hostOf } from '../host.ts';
import { checkedKey, checkedUrl, givenBy, loginPath, saveLogin } from '../settings/credentials.ts';
import { outputOf } from '../terminal/output.ts';
import { isInteractive, prompt } from '../terminal/prompt.ts';
import { oneLine } from '../terminal/text.ts';

function askForKey(host: Host): Promise<string> {
  return isInteractive(host) ? prompt(host, 'Key: ', { isSecret: true }) : text(host.stdin);
}

async function login(address: string | undefined, flags: { forget?: boolean }, command: Command): Promise<void> {
  const host = hostOf(command);
  const { result, line } = outputOf(command);
  const path = loginPath(host);
  if (flags.forget) {
    await rm(path, { force: true });
    return result({ removed: path }, () => line('No login is saved now. The key itself still works.'));
  }
  const { project, ...given } = givenBy(command.optsWithGlobals(), host);
  const named = address ?? given.url;
  if (!named) throw new Failure('Name the server.', 'throughline login https://throughline.example.com');
  const url = checkedUrl(named);
  const key = checkedKey(given.key ?? (await askForKey(host)));

  const client = createClient({ url, key, project });
  const me = await client.get_me();
  if (project) await client.get_project();
  await saveLogin(host, { url, key, project });
  result({ url, project, path, ...me }, () => {
    line(oneLine(`Logged in to ${url} as ${me.principal.name} (${me.principal.role}) of ${me.tenant.name}.`));
    line(`The key is saved in ${path}.`);
  });
}

export function addLogin(program: Command): void {
  program
    .command('login')
    .summary("save a server's URL and your key")
    .description("Save a server's URL, your key and any --project. The key is asked for, or read from standard input.")
    .argument('[url]')
    .option('--forget', 'remove the saved login')
    .action(login);
}
