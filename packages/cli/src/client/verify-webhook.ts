import { Webhook } from 'standardwebhooks';

/**
 * The payload of a webhook or a resume call. Throws `WebhookVerificationError` if the signature is wrong or old.
 * `body` must be the bytes that came, not JSON that was parsed and written again.
 */
export function verifyWebhook(
  secret: string,
  body: string | Buffer,
  headers: Headers | Record<string, string | string[] | undefined>,
): unknown {
  const entries = headers instanceof Headers ? [...headers] : Object.entries(headers);
  return new Webhook(secret).verify(
    body,
    Object.fromEntries(entries.map(([name, value]) => [name, String(value ?? '')])),
  );
}
