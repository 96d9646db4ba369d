import { z } from 'zod';
import type { Environment, Look } from '../kernel/look.ts';

const SIGNATURE_LENGTH = 32;

/** A signed statement of who someone is, kept nowhere. It ends with its member, since they are looked up on each use. */
const Pass = z.object({
  tenantId: z.string(),
  memberId: z.string(),
  /** The one question that it reaches. */
  card: z.object({ projectId: z.string(), questionId: z.string() }),
  expiresAt: z.number(),
});
export type Pass = z.output<typeof Pass>;

function signature({ derive }: Environment, payload: string): string {
  return derive(`pass:${payload}`, SIGNATURE_LENGTH);
}

export function issuePass(
  { environment, now }: Pick<Look, 'environment' | 'now'>,
  pass: Omit<Pass, 'expiresAt'>,
  seconds: number,
): string {
  const payload = Buffer.from(JSON.stringify({ ...pass, expiresAt: now + seconds * 1000 })).toString('base64url');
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
