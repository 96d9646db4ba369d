import { PUBLIC_URL } from '../support/sealed-server.ts';

/** Signs in to a sealed server's pages with a key. */
export async function cookieFor(url: string, key: string): Promise<string> {
  const { headers, status } = await fetch(`${url}/app/sign-in`, {
    ...{ method: 'POST', redirect: 'manual', headers: { origin: PUBLIC_URL } },
    body: new URLSearchParams({ action: 'key', key }),
  });
  const cookie = headers.get('set-cookie')?.split(';')[0];
  if (!cookie) throw new Error(`Signing in was answered ${status}.`);
  return cookie;
}
