import type { PublicEvent } from '../feed/event.ts';
import type { Reader } from '../kernel/reader.ts';
import type { Webhook } from './model.ts';

/** `*`, `question.*` or a whole type. */
export function matchesType(pattern: string, type: string): boolean {
  return pattern.endsWith('*') ? type.startsWith(pattern.slice(0, -1)) : pattern === type;
}

function wants(
  { id, events, projectIds, disabled, createdAt }: Webhook,
  event: PublicEvent,
  projectId: string | null,
): boolean {
  if (disabled || event.timestamp < createdAt) return false;
  if (event.type === 'webhook.tested') return event.data.webhookId === id;
  if (projectIds && (projectId === null || !projectIds.includes(projectId))) return false;
  const named = (events ?? []).some((pattern) => pattern !== '*' && matchesType(pattern, event.type));
  // Approvals and the tenant's own changes are for admins, so they go only where they were asked for by name.
  const isGeneral = projectId !== null && !event.type.startsWith('approval.');
  return named || (isGeneral && (events === null || events.includes('*')));
}

export function subscribersOf(tenant: Reader, event: PublicEvent, projectId: string | null): Webhook[] {
  return [...tenant.all('webhook')].filter((webhook) => wants(webhook, event, projectId));
}
