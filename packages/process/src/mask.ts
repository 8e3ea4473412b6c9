import type { Variables } from './environment.ts';
import { isGuessable, isShortWord, readSecrets } from './secrets.ts';

/** Replaces the values of secrets with `[masked NAME]`. */
export interface Mask {
  /** Secret by name, but settings such as `MAX_TOKENS=4096`, which masking would tear out of candidates. */
  readonly exempt: readonly string[];
  /** In bytes, of the longest form of any secret; 0 when there is nothing to mask. */
  readonly longest: number;
  text(text: string): string;
  bytes(bytes: Uint8Array): Uint8Array;
  /** Masks every key and string of a JSON value. */
  value<T>(value: T): T;
  /** As `bytes`, for what an adapter will read again: each label also names its form, so that `restore` can undo it. */
  reversibly(bytes: Uint8Array): Uint8Array;
  restore(bytes: Uint8Array): Uint8Array;
  /** The variable whose value occurs first in a text of bytes, and where. */
  find(latin1: string): { name: string; index: number } | undefined;
}

type Replacements = readonly (readonly [from: string, to: string])[];

export function createMask(owners: readonly Variables[]): Mask {
  const all = readSecrets(owners);
  const secrets = [...all.filter(({ kind }) => kind === 'secret' || kind === 'guessable'), ...proxyPasswords()];
  const forms = secrets.flatMap(({ name, value }) =>
    Object.entries(encodedForms(value)).map(([encoding, form]) => ({
      name,
      form,
      label: `[masked ${name}${encoding}]`,
    })),
  );
  const labels = forms.map(({ name, form }) => [form, `[masked ${name}]`] as const);
  const text = replacer(labels);
  const value = (part: unknown): unknown => {
    if (typeof part === 'string') return text(part);
    if (Array.isArray(part)) return part.map(value);
    if (typeof part !== 'object' || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [text(key), value(inner)]));
  };
  return {
    exempt: all.filter(({ kind }) => kind === 'setting').map(({ name }) => name),
    longest: Math.max(0, ...forms.map(({ form }) => Buffer.byteLength(form))),
    text,
    bytes: byteReplacer(labels),
    value: <T>(whole: T): T => (forms.length > 0 ? (value(whole) as T) : whole),
    reversibly: byteReplacer(forms.map(({ form, label }) => [form, label])),
    restore: byteReplacer(forms.map(({ form, label }) => [label, form])),
    find: (latin1) =>
      forms
        .map(({ name, form }) => ({ name, index: latin1.indexOf(toLatin1(form)) }))
        .filter(({ index }) => index >= 0)
        .sort((a, b) => a.index - b.index)[0],
  };
}

/** By what their labels add. Where two are equal, the later one's label is used. */
function encodedForms(secret: string): Record<string, string> {
  return {
    ...(!isShortWord(secret) && { ' in base64': Buffer.from(secret).toString('base64').replace(/=+$/, '') }),
    ' in a URL': encodeURIComponent(secret),
    ' in JSON': JSON.stringify(secret).slice(1, -1),
    '': secret,
  };
}

/** One that could be any word is masked only where it stands as in its URL. */
function proxyPasswords(): { name: string; value: string }[] {
  return ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY']
    .flatMap((name) => [name, name.toLowerCase()])
    .flatMap((name) => {
      const url = URL.parse(process.env[name] ?? '');
      if (!url?.password) return [];
      return { name, value: isGuessable(url.password) ? `${url.password}@${url.hostname}` : url.password };
    });
}

function replacer(replacements: Replacements): (text: string) => string {
  if (replacements.length === 0) return (text) => text;
  const table = new Map(replacements);
  const forms = [...table.keys()].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(forms.map((form) => RegExp.escape(form)).join('|'), 'g');
  return (text) => text.replace(pattern, (form) => table.get(form) ?? '');
}

/** In Latin-1 each byte is one character, so binary files pass through unharmed. */
function byteReplacer(replacements: Replacements): (bytes: Uint8Array) => Uint8Array {
  if (replacements.length === 0) return (bytes) => bytes;
  const replace = replacer(replacements.map(([from, to]) => [toLatin1(from), toLatin1(to)]));
  return (bytes) => Buffer.from(replace(Buffer.from(bytes).toString('latin1')), 'latin1');
}

function toLatin1(text: string): string {
  return Buffer.from(text).toString('latin1');
}
