import {
  type CallToolResult,
  createMcpHandler,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from '@modelcontextprotocol/server';
import {
  getRights,
  limits,
  namesProject,
  type Operation,
  quoted,
  Refusal,
  type Rights,
  refuse,
  refuseField,
} from '@throughline/core';
import { type Call, execute, type Instance } from '@throughline/store';
import type { Context } from 'hono';
import { z } from 'zod';
import { failureProblem, type Problem, problemOf } from '../problem.ts';
import { bearerKey } from '../request.ts';
import { INSTRUCTIONS } from './advice.ts';
import { operationNamed, toolSets, toolsFor } from './tools.ts';

const PAGE_BYTES = 60_000;

const Envelope = z.looseObject({
  project: z.string().optional(),
  idempotencyKey: z.string().min(1).max(255).optional(),
});
const JsonObject = z.record(z.string(), z.unknown());

function onlyProject({ projects }: Rights): string {
  const [only, ...others] = projects;
  if (only && others.length === 0) return only.slug;
  refuseField(
    'project',
    only
      ? `is required, since you can see several: ${projects
          .slice(0, 20)
          .map(({ slug }) => slug)
          .join(', ')}`
      : 'is required, and there is none yet: call scaffold_project',
  );
}

function callOf(operation: Operation, sent: unknown, rights: Rights): Omit<Call, 'caller'> {
  const envelope = Envelope.safeParse(sent ?? {});
  if (!envelope.success)
    refuseField(String(envelope.error.issues[0]?.path[0] ?? ''), envelope.error.issues[0]?.message ?? 'is wrong');
  // A model that was given a project passes it to every tool, which does no harm to those that take none.
  const { project, idempotencyKey, ...input } = envelope.data;
  return { input, idempotencyKey, project: namesProject(operation) ? (project ?? onlyProject(rights)) : undefined };
}

function resultOf(body: unknown): CallToolResult {
  if (typeof body === 'string') return { content: [{ type: 'text', text: body }] };
  return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: JsonObject.parse(body) };
}

function refusalOf(problem: Problem): CallToolResult {
  return { ...resultOf(problem), isError: true };
}

function setsIn({ req }: Context): string[] {
  const sets =
    req
      .query('tools')
      ?.split(',')
      .map((set) => set.trim()) ?? [];
  const unknown = sets.find((set) => !toolSets.includes(set));
  return unknown ? refuseField('tools', `${quoted(unknown)} is not one of ${toolSets.join(', ')}`) : sets;
}

/** The MCP door: stateless Streamable HTTP, for clients of the 2025 and the 2026 protocol. The SDK checks neither origin nor key. */
export async function serveMcp(instance: Instance, context: Context): Promise<Response> {
  const { req } = context;
  const origin = req.header('origin');
  if (origin !== undefined && origin !== new URL(instance.deployment.publicUrl).origin)
    refuse('FORBIDDEN', 'This endpoint takes no calls from pages of another origin.');
  const caller = { key: bearerKey(req) };
  const { body: rights } = await execute(instance, getRights, { caller, input: {} });
  const sets = setsIn(context);

  async function callTool(name: string, sent: unknown): Promise<CallToolResult> {
    const operation = operationNamed(name);
    if (!operation) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${quoted(name)}.`);
    context.set('operation', name);
    try {
      const call = {
        ...callOf(operation, sent, rights),
        caller,
        pageBytes: PAGE_BYTES,
        signal: req.raw.signal,
        isCounted: true,
      };
      return resultOf((await execute(instance, operation, call)).body);
    } catch (error) {
      // MCP answers 200 all the same, so the request's log line is told here.
      context.error = error instanceof Error ? error : undefined;
      return refusalOf(error instanceof Refusal ? problemOf(error) : failureProblem(context.get('requestId')));
    }
  }

  function createServer(): Server {
    const server = new Server(
      { name: 'throughline', version: '1' },
      { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler('tools/list', () => ({ tools: toolsFor(rights, sets) }));
    server.setRequestHandler('tools/call', ({ params }) => callTool(params.name, params.arguments));
    return server;
  }

  // Lambda cannot stream through an HTTP API, so there is nothing to subscribe to, and a reply is read whole.
  const handler = createMcpHandler(createServer, {
    maxSubscriptions: 0,
    maxRequestBodySize: limits.bodyBytes,
  });
  const response = await handler.fetch(req.raw);
  return new Response(response.body && (await response.arrayBuffer()), response);
}
