import { randomUUID } from 'node:crypto';
import type { Endpoint } from '@throughline/core';
import { InvalidCall } from './errors.ts';
import type { CallOptions, ClientOptions } from './types.ts';

export interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

function pathOf({ operation, path }: Endpoint, fields: Record<string, unknown>): string {
  return path.replace(/\{(\w+)\}/g, (_, name: string) => {
    const value = String(fields[name] ?? '');
    // A URL drops "." and "..", even encoded, which would turn the call into another.
    if (/^\.{0,2}$/.test(value)) throw new InvalidCall(`${operation.name} needs a value for ${name}.`);
    return encodeURIComponent(value);
  });
}

export function requestOf(
  client: ClientOptions,
  endpoint: Endpoint,
  input: Record<string, unknown>,
  { project = client.project, idempotencyKey }: CallOptions,
): Outgoing {
  const { operation, method, pathFields, usesQuery } = endpoint;
  const url = new URL(client.url.replace(/\/+$/, '') + pathOf(endpoint, { ...input, project }));
  const headers: Record<string, string> = {
    ...(client.key && { authorization: `Bearer ${client.key}` }),
    ...(operation.type === 'command' && { 'idempotency-key': idempotencyKey ?? randomUUID() }),
  };
  const fields = Object.entries(input).filter(
    ([name, value]) =>
      value !== undefined && name !== operation.fileField && (name === 'project' || !pathFields.includes(name)),
  );
  if (!usesQuery) {
    const body = JSON.stringify(Object.fromEntries(fields));
    return { url, method, headers: { ...headers, 'content-type': 'application/json' }, body };
  }
  for (const [name, value] of fields) if (value !== null) url.searchParams.set(name, String(value));
  return { url, method, headers, ...(operation.fileField && { body: String(input[operation.fileField] ?? '') }) };
}
