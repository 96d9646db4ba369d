import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import type { Environment } from '@throughline/core';

export interface Deployment {
  publicUrl: string;
  /** Signing secrets are derived from it, so none is stored. */
  secret: string;
  operatorKey?: string | undefined;
  allowPrivateTargets: boolean;
}

/** 32 characters, so that each takes five whole bits of a random byte. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

function spell(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

function sha256(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function derive({ secret }: Deployment, purpose: string, seed: string): Buffer {
  return createHmac('sha256', secret).update(`${purpose}:${seed}`).digest();
}

export function environmentOf(deployment: Deployment): Environment {
  return {
    publicUrl: deployment.publicUrl,
    allowPrivateTargets: deployment.allowPrivateTargets,
    random: (length) => spell(randomBytes(length)),
    hash: (text) => sha256(text).toString('base64url'),
    signingSecret: (seed) => `whsec_${derive(deployment, 'signing', seed).toString('base64')}`,
  };
}

/** Looks random to anyone without the deployment's secret, and is the same for the same seed. */
export function derivedId(deployment: Deployment, seed: string, length: number): string {
  return spell(derive(deployment, 'id', seed).subarray(0, length));
}

export function isOperatorKey({ operatorKey }: Deployment, key: string): boolean {
  return operatorKey !== undefined && timingSafeEqual(sha256(operatorKey), sha256(key));
}
