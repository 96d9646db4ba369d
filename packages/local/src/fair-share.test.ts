import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gate } from '../../../test/support/waiting.ts';
import { shareFairly } from './fair-share.ts';

const keyOf = (tenant: string, secret = 'good') => `tl_${secret.padStart(40, '0')}_${tenant.repeat(16)}`;

/** An API that notes whose requests start, and lets in only the keys that say `good`. */
async function server() {
  const clock = { now: 1_000_000 };
  const started = [];
  const never = gate();
  const api = shareFairly(
    async ({ url }) => {
      const [name, key] = ['name', 'key'].map((field) => new URL(url).searchParams.get(field));
      started.push(name);
      if (name === 'long poll') await never.opened;
      return new Response(null, { status: key.includes('good') ? 200 : 401 });
    },
    () => clock.now,
  );
  const call = (key: string, name: string) =>
    api(
      new Request(`http://127.0.0.1/v1/projects?${new URLSearchParams({ name, key })}`, {
        headers: { authorization: `Bearer ${key}` },
      }),
    );
  const flood = (key: string) => Promise.all(Array.from({ length: 20 }, () => call(key, 'flood')));
  for (const tenant of 'abab') await call(keyOf(tenant), 'hello');
  started.length = 0;
  return { call, flood, started, clock };
}

test("a tenant's request does not wait behind another's flood", async () => {
  const { call, flood, started } = await server();
  const flooding = flood(keyOf('a'));
  await nextTurn();
  await Promise.all([call(keyOf('b'), 'quiet'), flooding]);
  expect(started).toHaveLength(21);
  expect(started.indexOf('quiet')).toBeLessThan(3);
});

test('a tenant that has the server to itself is not held back', async () => {
  const { flood, started, clock } = await server();
  clock.now += 5001;
  const flooding = flood(keyOf('a'));
  expect(started).toHaveLength(20);
  await flooding;
});

test('a long poll does not hold up its own tenant', async () => {
  const { call, started } = await server();
  void call(keyOf('a'), 'long poll');
  await call(keyOf('a'), 'next');
  expect(started).toEqual(['long poll', 'next']);
});

test('a made-up key gets no place in the lane of the tenant that it names', async () => {
  const { call, flood, started } = await server();
  await call(keyOf('a', 'forged'), 'try');
  const flooding = flood(keyOf('a', 'forged'));
  expect(started).toHaveLength(21);
  await flooding;
});
