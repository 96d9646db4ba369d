import type { CallToolResult } from '@modelcontextprotocol/server';
import { namesProject, type Operation, type Rights, refuseField } from '@throughline/core';
import type { Call } from '@throughline/store';
import { z } from 'zod';
import type { Problem } from '../problem.ts';
import { MOST_KEY_LENGTH } from '../request.ts';

const PAGE_BYTES = 60_000;
const MOST_PROJECTS_NAMED = 20;

const Envelope = z.looseObject({
  project: z.string().optional(),
  idempotencyKey: z.string().min(1).max(MOST_KEY_LENGTH).optional(),
});
const JsonObject = z.record(z.string(), z.unknown());

function onlyProject({ projects }: Rights): string {
  const [only, ...others] = projects;
  if (!only) refuseField('project', 'is required, and there is none yet: call scaffold_project');
  if (others.length === 0) return only.slug;
  const slugs = projects.slice(0, MOST_PROJECTS_NAMED).map(({ slug }) => slug);
  refuseField('project', `is required, since you can see several: ${slugs.join(', ')}`);
}

/** A tool's arguments as a call of its operation. The rights are asked for only if `project` was left out. */
export async function callOf(
  operation: Operation,
  sent: unknown,
  rights: () => Promise<Rights>,
): Promise<Omit<Call, 'caller'>> {
  const envelope = Envelope.safeParse(sent ?? {});
  const issue = envelope.error?.issues[0];
  if (!envelope.success) refuseField(String(issue?.path[0] ?? ''), issue?.message ?? 'is wrong');
  // A model that was given a project passes it to every tool, which does no harm to those that take none.
  const { project, idempotencyKey, ...input } = envelope.data;
  return {
    input,
    idempotencyKey,
    project: namesProject(operation) ? (project ?? onlyProject(await rights())) : undefined,
    pageBytes: PAGE_BYTES,
  };
}

export function resultOf(body: unknown): CallToolResult {
  if (typeof body === 'string') return { content: [{ type: 'text', text: body }] };
  return { content: [{ type: 'text', text: JSON.stringify(body) }], structuredContent: JsonObject.parse(body) };
}

export function refusalOf(problem: Problem): CallToolResult {
  return { ...resultOf(problem), isError: true };
}
