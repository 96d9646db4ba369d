import { z } from 'zod';
import type { Environment, Look } from '../kernel/look.ts';

const SIGNATURE_LENGTH = 32;

/**
 * A signed statement of who someone is, kept nowhere: a cookie, or the token in an email's link to a card.
 * Its member and its key are looked up on each use, so it ends with them.
 */
const Pass = z.object({
  tenantId: z.string(),
  memberId: z.string(),
  keyId: z.string().nullable(),
  /** If set, the one question that it reaches. */
  card: z.object({ project: z.string(), projectId: z.string(), questionId: z.string() }).optional(),
  expiresAt: z.number(),
});
export type Pass = z.output<typeof Pass>;

function signature({ derive }: Environment, payload: string): string {
  return derive(`pass:${payload}`, SIGNATURE_LENGTH);
}

export function issuePass(
  { environment, now, occasion }: Look,
  pass: Omit<Pass, 'tenantId' | 'expiresAt'>,
  seconds: number,
): string {
  const whole: Pass = { ...pass, tenantId: occasion.tenantId, expiresAt: now + seconds * 1000 };
  const payload = Buffer.from(JSON.stringify(whole)).toString('base64url');
  return `${payload}.${signature(environment, payload)}`;
}

/** Null unless it is genuine and in date. */
export function readPass(environment: Environment, token: string, now: number): Pass | null {
  const [payload = '', given = ''] = token.split('.');
  // Hashes are compared, so the time that it takes tells nothing of the signature.
  if (environment.hash(given) !== environment.hash(signature(environment, payload))) return null;
  const pass = Pass.parse(JSON.parse(Buffer.from(payload, 'base64url').toString()));
  return pass.expiresAt > now ? pass : null;
}
