import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server';
import { excessIn, getRights, quoted, Refusal, type Rights, refuse, refuseField } from '@throughline/core';
import { type Caller, execute, type Instance } from '@throughline/store';
import type { Context } from 'hono';
import { failureProblem, problemOf } from '../problem.ts';
import { bearerKey } from '../request.ts';
import { INSTRUCTIONS } from './advice.ts';
import { callOf, refusalOf, resultOf } from './call.ts';
import { exchange } from './exchange.ts';
import { operationNamed, toolSets, toolsFor } from './tools.ts';

const PARSE_ERROR = { code: ProtocolErrorCode.ParseError, message: 'The body is not JSON.' };

function setsIn({ req }: Context): string[] {
  const sets = (req.query('tools')?.split(',') ?? []).map((set) => set.trim());
  const unknown = sets.find((set) => !toolSets.includes(set));
  return unknown ? refuseField('tools', `${quoted(unknown)} is not one of ${toolSets.join(', ')}`) : sets;
}

/** One request. Its key is checked by the tool that it calls or, failing that, by asking for its rights. */
class Visit {
  readonly #caller: Caller;
  #rights: Promise<Rights> | undefined;
  #hasRunTool = false;

  constructor(
    private readonly instance: Instance,
    private readonly context: Context,
  ) {
    this.#caller = { key: bearerKey(context.req) };
  }

  async answer(): Promise<Response> {
    const { req } = this.context;
    const sets = setsIn(this.context);
    if (req.method !== 'POST') return exchange(req.raw, undefined, () => this.#server(sets));
    const excess = excessIn(await req.text());
    if (excess) refuseField('', `The body ${excess}.`);
    const message: unknown = await req.json().catch(() => undefined);
    if (message === undefined) return this.context.json({ jsonrpc: '2.0', id: null, error: PARSE_ERROR }, 400);
    return exchange(req.raw, message, () => this.#server(sets));
  }

  /** A bad key, a suspended tenant and a spent rate are about the caller, not the call: they get HTTP statuses. */
  async requireAdmitted(): Promise<void> {
    const { error } = this.context;
    if (error instanceof Refusal && error.code === 'RATE_LIMITED') throw error;
    if (!this.#hasRunTool || error instanceof Refusal) await this.#getRights();
  }

  #getRights(): Promise<Rights> {
    const call = { caller: this.#caller, input: {}, isCounted: this.#hasRunTool };
    this.#rights ??= execute(this.instance, getRights, call).then(({ body }) => body);
    return this.#rights;
  }

  #server(sets: readonly string[]): Server {
    const server = new Server(
      { name: 'throughline', version: '1' },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler('tools/list', async () => ({ tools: toolsFor(await this.#getRights(), sets) }));
    server.setRequestHandler('tools/call', ({ params }) => this.#callTool(params.name, params.arguments));
    return server;
  }

  async #callTool(name: string, sent: unknown): Promise<CallToolResult> {
    const { instance, context } = this;
    const operation = operationNamed(name);
    if (!operation) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${quoted(name)}.`);
    context.set('operation', name);
    try {
      const call = await callOf(operation, sent, () => this.#getRights());
      const isCounted = this.#rights !== undefined && !this.#hasRunTool;
      this.#hasRunTool = true;
      const { signal } = context.req.raw;
      return resultOf((await execute(instance, operation, { ...call, caller: this.#caller, signal, isCounted })).body);
    } catch (error) {
      // MCP answers 200 all the same, so the request's log line is told here.
      context.error = error instanceof Error ? error : undefined;
      return refusalOf(error instanceof Refusal ? problemOf(error) : failureProblem(context.get('requestId')));
    }
  }
}

/** The MCP door: stateless Streamable HTTP, for clients of the 2025 and the 2026 protocol. The SDK checks neither origin nor key. */
export async function serveMcp(instance: Instance, context: Context): Promise<Response> {
  const origin = context.req.header('origin');
  if (origin !== undefined && origin !== new URL(instance.deployment.publicUrl).origin) {
    refuse('FORBIDDEN', 'This endpoint takes no calls from pages of another origin.');
  }
  const visit = new Visit(instance, context);
  try {
    return await visit.answer();
  } finally {
    await visit.requireAdmitted();
  }
}
