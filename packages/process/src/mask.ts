import type { Variables } from './environment.ts';

const SECRET_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
const SHORTEST_SECRET = 6;

/** Replaces the values of secrets with `[masked NAME]`. */
export interface Mask {
  /** Secret by name, but so short or plain that masking them would damage candidates. */
  readonly exempt: readonly string[];
  /** In bytes, of the longest form of any secret; 0 when there is nothing to mask. */
  readonly longest: number;
  text(text: string): string;
  bytes(bytes: Uint8Array): Uint8Array;
  /** Masks every key and string of a JSON value. */
  value<T>(value: T): T;
}

export function createMask(owners: readonly Variables[]): Mask {
  const declared = new Set(owners.flatMap(({ secrets }) => secrets));
  const named = [...new Set(owners.flatMap(({ env }) => env))].filter((n) => isSecretName(n) && !declared.has(n));
  // MAX_TOKENS=4096 is not a secret, and masking it would rewrite every 4096 in a candidate.
  const exempt = named.filter((name) => isPlain(process.env[name]?.trim() ?? ''));
  const secrets = [...declared, ...named.filter((name) => !exempt.includes(name))]
    .map((name): [string, string] => [name, process.env[name]?.trim() ?? ''])
    .concat(proxyPasswords())
    .filter(([, value]) => value !== '');
  const labels = new Map(
    secrets.flatMap(([name, value]) => encodedForms(value).map((form) => [form, `[masked ${name}]`])),
  );
  const text = replacer(labels);
  // In Latin-1 each byte is one character, so binary files pass through unharmed.
  const inLatin1 = replacer(new Map([...labels].map(([form, label]) => [Buffer.from(form).toString('latin1'), label])));
  const value = (part: unknown): unknown => {
    if (typeof part === 'string') return text(part);
    if (Array.isArray(part)) return part.map(value);
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [text(key), value(inner)]));
  };
  return {
    exempt: exempt.filter((name) => process.env[name]),
    longest: Math.max(0, ...[...labels.keys()].map((form) => Buffer.byteLength(form))),
    text,
    bytes: (bytes) => (labels.size ? Buffer.from(inLatin1(Buffer.from(bytes).toString('latin1')), 'latin1') : bytes),
    value: <T>(whole: T): T => (labels.size ? (value(whole) as T) : whole),
  };
}

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

function isPlain(value: string): boolean {
  return value.length < SHORTEST_SECRET || /^\d{1,9}$/.test(value);
}

function encodedForms(secret: string): string[] {
  const encoded = isPlain(secret) ? [] : [Buffer.from(secret).toString('base64').replace(/=+$/, '')];
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret), ...encoded];
}

function proxyPasswords(): [string, string][] {
  return ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY']
    .flatMap((name) => [name, name.toLowerCase()])
    .map((name): [string, string] => [name, URL.parse(process.env[name] ?? '')?.password ?? ''])
    .filter(([, password]) => !isPlain(password));
}

function replacer(labels: ReadonlyMap<string, string>): (text: string) => string {
  if (labels.size === 0) return (text) => text;
  const forms = [...labels.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(forms.map((form) => RegExp.escape(form)).join('|'), 'g');
  return (text) => text.replace(pattern, (form) => labels.get(form) ?? '');
}
