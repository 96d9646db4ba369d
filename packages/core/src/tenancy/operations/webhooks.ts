import { z } from 'zod';
import { eventTypes } from '../../events.ts';
import { entityFields, list, Reference, Timestamp } from '../../kernel/fields.ts';
import { refuseAbove } from '../../kernel/limits.ts';
import type { Look } from '../../kernel/look.ts';
import { command, query } from '../../kernel/operation.ts';
import { byId, pageFields, pageOf, paginate } from '../../kernel/page.ts';
import { inOrder, WHOLE } from '../../kernel/reader.ts';
import { quoted, refuse } from '../../kernel/refusal.ts';
import { requireProject } from '../access.ts';
import { ShownOnce } from '../keys.ts';
import type { Webhook } from '../model.ts';
import { callerOf } from '../principals.ts';
import { matchesType } from '../subscriptions.ts';
import { refusePrivateTarget, TargetUrl } from '../targets.ts';

const MOST_WEBHOOKS = 100;
const webhooks = inOrder('webhook');

const EventPattern = z
  .string()
  .max(100)
  .refine(
    (pattern) => eventTypes.some((type) => matchesType(pattern, type)),
    'matches no event type: give one, such as `question.asked`, or a pattern, such as `question.*`',
  );

const WebhookView = z
  .object({
    ...entityFields,
    url: z.string(),
    events: z.array(z.string()).nullable(),
    projects: z.array(z.string()).nullable(),
    createdAt: Timestamp,
  })
  .meta({ id: 'Webhook' });

function present(
  look: Look,
  { id, version, url, events, projectIds, createdAt }: Webhook,
): z.output<typeof WebhookView> {
  const projects = projectIds && look.getMany('projectEntry', projectIds).map(({ slug }) => slug);
  return { id, version, url, events, projects, createdAt };
}

function current(look: Look, { webhookId }: { webhookId: string }): z.output<typeof WebhookView> {
  const webhook = look.get('webhook', webhookId);
  if (webhook) return present(look, webhook);
  refuse('WEBHOOK_NOT_FOUND', `There is no webhook ${quoted(webhookId)}.`, { hint: 'list_webhooks gives their ids.' });
}

export const createWebhook = command({
  name: 'create_webhook',
  summary: 'Have events sent to a URL, signed by the Standard Webhooks scheme.',
  route: 'POST /v1/webhooks',
  allow: { role: 'admin', peopleOnly: true },
  creates: true,
  secrets: ['secret'],
  input: z.strictObject({
    url: TargetUrl,
    events: list(EventPattern, 100).optional().describe("Types and patterns. By default, all of a project's events."),
    projects: list(Reference, 100).optional().describe('Slugs. By default, every project.'),
  }),
  output: WebhookView.extend({ secret: ShownOnce }),
  rule(tx, { url, events, projects }) {
    refusePrivateTarget(tx, url);
    refuseAbove(tx.count(webhooks, WHOLE) + 1, MOST_WEBHOOKS, 'webhooks in a tenant', 'Delete one first.');
    const webhook = tx.put('webhook', {
      id: tx.newId('wh'),
      version: tx.version,
      url,
      events: events ?? null,
      projectIds: projects?.map((slug) => requireProject(tx, callerOf(tx), slug).id) ?? null,
      secretSeed: tx.newId('seed'),
      createdAt: tx.timestamp,
    });
    tx.emit('webhook.created', { webhookId: webhook.id });
    return { ...present(tx, webhook), secret: tx.environment.signingSecret(webhook.secretSeed) };
  },
});

export const listWebhooks = query({
  name: 'list_webhooks',
  summary: "List the tenant's webhooks.",
  route: 'GET /v1/webhooks',
  allow: { role: 'admin', peopleOnly: true },
  input: z.strictObject(pageFields),
  output: pageOf(WebhookView),
  rule: (look, page) =>
    paginate(look, page, { items: look.find(webhooks, WHOLE), keyOf: byId, present: (each) => present(look, each) }),
});

export const getWebhook = query({
  name: 'get_webhook',
  summary: 'Read a webhook.',
  route: 'GET /v1/webhooks/{webhookId}',
  allow: { role: 'admin', peopleOnly: true },
  input: z.strictObject({ webhookId: Reference }),
  output: WebhookView,
  rule: current,
});

export const deleteWebhook = command({
  name: 'delete_webhook',
  summary: 'Remove a webhook. What was not yet delivered to it is dropped.',
  route: 'DELETE /v1/webhooks/{webhookId}',
  allow: { role: 'admin', peopleOnly: true },
  input: z.strictObject({ webhookId: Reference }),
  output: WebhookView,
  current,
  rule(tx, input) {
    const webhook = current(tx, input);
    tx.delete('webhook', webhook.id);
    tx.emit('webhook.deleted', { webhookId: webhook.id });
    return webhook;
  },
});
