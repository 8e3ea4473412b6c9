import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { z } from 'zod';

export const Digest = z.string().regex(/^sha256:[0-9a-f]{64}$/);

export function digestBytes(bytes: Uint8Array | string): string {
  return `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
}

/** The digest of a value's canonical JSON (RFC 8785), so that key order never matters. */
export function digestJson(value: unknown): string {
  return digestBytes(canonicalize(value) ?? 'null');
}

export function digestHex(digest: string): string {
  return digest.slice('sha256:'.length);
}

/** Orders by code unit, the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
